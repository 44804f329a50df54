// The files that a document keeps for its notebook.
import { InputError } from "../common/problems";
import { byteSize, grouped } from "../common/words";
import type { Attachment } from "./bundle";
import { MAX_FILES } from "./format";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

/** In base64 this many still fit into a document's file that the page can open. */
export const MAX_FOLDER_BYTES = 180_000_000;

export const asAttachment = (bytes: Bytes): Attachment => ({ dtype: "uint8", shape: [bytes.length], bytes });

export const bytesIn = (data: Attachment): Bytes =>
  typeof data === "string" ? new TextEncoder().encode(data) : data.bytes;

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Takes the size of each file that the notebook would have. */
export function checkRoom(sizes: number[]): void {
  if (sizes.length > MAX_FILES) {
    throw new InputError(
      `A notebook keeps at most ${grouped(MAX_FILES)} files. Put many in one .zip, which Python's zipfile reads.`,
    );
  }
  if (sum(sizes) > MAX_FOLDER_BYTES) {
    throw new InputError(
      `The notebook's files would take ${byteSize(sum(sizes))}, and the limit is ${byteSize(MAX_FOLDER_BYTES)}.`,
    );
  }
}
