// A document together with the data of the files that its steps opened: what a link or a saved file holds.
import * as v from "valibot";
import { fromBase64, toBase64 } from "../common/base64";
import { InputError } from "../common/problems";
import type { ArrayData } from "../tensors/source";
import { type Doc, fromStored, newId, toStored } from "./format";

/** Values too long for a step's form: as typed text, or as an array's bytes. */
export type Attachment = string | ArrayData;
export type Attachments = Map<string, Attachment>;

export interface Bundle {
  doc: Doc;
  attachments: Attachments;
}

const storedArray = v.object({
  dtype: v.string(),
  shape: v.array(v.pipe(v.number(), v.safeInteger(), v.minValue(0))),
  base64: v.string(),
});
const storedFiles = v.object({
  files: v.optional(v.record(v.string(), v.union([v.string(), storedArray])), {}),
});

export function writeBundle({ doc, attachments }: Bundle): string {
  const files = [...attachments].map(([key, data]) => [
    key,
    typeof data === "string" ? data : { dtype: data.dtype, shape: data.shape, base64: toBase64(data.bytes) },
  ]);
  return JSON.stringify({ ...toStored(doc), files: files.length ? Object.fromEntries(files) : undefined });
}

export function readBundle(data: unknown): Bundle {
  const doc = fromStored(data);
  const stored = v.safeParse(storedFiles, data);
  if (!stored.success) throw new InputError('It is damaged at "files".');

  // Fresh keys, so that a stranger's document can neither replace nor read the data of a saved one.
  const attachments: Attachments = new Map();
  const keys = new Map<string, string>();
  for (const [storedKey, file] of Object.entries(stored.output.files)) {
    const key = newId();
    keys.set(storedKey, key);
    attachments.set(
      key,
      typeof file === "string"
        ? file
        : { dtype: file.dtype, shape: file.shape, bytes: fromBase64(file.base64) },
    );
  }
  for (const { file } of doc.steps) if (file) file.key = keys.get(file.key) ?? newId();
  return { doc, attachments };
}
