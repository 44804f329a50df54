// A document together with the data of the files that its steps opened: what a link or a saved file holds.
import * as v from "valibot";
import { fromBase64, toBase64 } from "../common/base64";
import { InputError } from "../common/problems";
import { elementBytes, MAX_RANK, sizeOf } from "../tensors/layout";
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
  dtype: v.pipe(v.string(), v.regex(/^(bool|u?int(8|16|32|64)|float(16|32|64)|complex(64|128))$/)),
  shape: v.pipe(v.array(v.pipe(v.number(), v.safeInteger(), v.minValue(0))), v.maxLength(MAX_RANK)),
  base64: v.string(),
});
const storedFiles = v.object({
  files: v.optional(v.record(v.string(), v.union([v.string(), storedArray])), {}),
});

/** About how many characters the files' data takes as text, which is known without writing it. */
export const dataLength = ({ attachments }: Bundle): number =>
  [...attachments.values()].reduce(
    (sum, data) => sum + (typeof data === "string" ? data.length : (4 * data.bytes.length) / 3),
    0,
  );

export function writeBundle({ doc, attachments }: Bundle): string {
  const files = [...attachments].map(([key, data]) => [
    key,
    typeof data === "string" ? data : { dtype: data.dtype, shape: data.shape, base64: toBase64(data.bytes) },
  ]);
  return JSON.stringify({ ...toStored(doc), files: files.length ? Object.fromEntries(files) : undefined });
}

function arrayOf({ dtype, shape, base64 }: v.InferOutput<typeof storedArray>): ArrayData {
  const bytes = fromBase64(base64);
  if (bytes.length !== sizeOf(shape) * Number(elementBytes(dtype)))
    throw new InputError('It is damaged at "files", where some data does not fill its shape.');
  return { dtype, shape, bytes };
}

export function readBundle(data: unknown): Bundle {
  const doc = fromStored(data);
  const stored = v.safeParse(storedFiles, data, { abortEarly: true });
  if (!stored.success) throw new InputError('It is damaged at "files".');

  // Fresh keys, so that a stranger's document can neither replace nor read the data of a saved one.
  const attachments: Attachments = new Map();
  const keys = new Map<string, string>();
  for (const [storedKey, file] of Object.entries(stored.output.files)) {
    const key = newId();
    keys.set(storedKey, key);
    attachments.set(key, typeof file === "string" ? file : arrayOf(file));
  }
  for (const { file } of doc.steps) if (file) file.key = keys.get(file.key) ?? newId();
  return { doc, attachments };
}
