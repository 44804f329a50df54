// A document together with the data of its files: what a link or a saved file holds.
import * as v from "valibot";
import { fromBase64, toBase64 } from "../common/base64";
import { InputError } from "../common/problems";
import { elementBytes, MAX_RANK, sizeOf } from "../tensors/layout";
import type { ArrayData } from "../tensors/source";
import { type Doc, fromStored, newId, toStored } from "./format";
import { type Results, result } from "./outputs";

/**
 * Values too long for a step's form, as typed text or as an array. A file of the notebook is a vector of uint8,
 * and the pictures of a text cell are the JSON of Jupyter's `attachments`.
 */
export type Attachment = string | ArrayData;
export type Attachments = Map<string, Attachment>;

export interface Bundle {
  doc: Doc;
  attachments: Attachments;
  results?: Results;
}

const storedArray = v.object({
  dtype: v.pipe(v.string(), v.regex(/^(bool|u?int(8|16|32|64)|float(16|32|64)|complex(64|128))$/)),
  shape: v.pipe(v.array(v.pipe(v.number(), v.safeInteger(), v.minValue(0))), v.maxLength(MAX_RANK)),
  base64: v.string(),
});
const storedFiles = v.object({
  files: v.optional(v.record(v.string(), v.union([v.string(), storedArray])), {}),
});

const storedResults = v.object({
  tensorpad: v.literal(2),
  cells: v.array(v.object({ result: v.fallback(v.optional(result), undefined) })),
});

/** About how many characters the files' data takes as text, which is known without writing it. */
export const dataLength = ({ attachments }: Bundle): number =>
  [...attachments.values()].reduce(
    (sum, data) => sum + (typeof data === "string" ? data.length : (4 * data.bytes.length) / 3),
    0,
  );

export function writeBundle({ doc, attachments, results }: Bundle): string {
  const files = [...attachments].map(([key, data]) => [
    key,
    typeof data === "string" ? data : { dtype: data.dtype, shape: data.shape, base64: toBase64(data.bytes) },
  ]);
  return JSON.stringify({
    ...toStored(doc),
    cells: doc.cells.map(({ id, ...cell }) => ({ ...cell, result: results?.get(id) })),
    folder: doc.folder.length ? doc.folder : undefined,
    files: files.length ? Object.fromEntries(files) : undefined,
  });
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
  const renamed = (key: string): string => keys.get(key) ?? newId();
  for (const file of [...doc.steps.flatMap(({ file }) => file ?? []), ...doc.folder])
    file.key = renamed(file.key);

  const given = v.safeParse(storedResults, data);
  const results: Results = new Map();
  for (const [at, cell] of doc.cells.entries()) {
    cell.id = newId();
    if (cell.attachments !== undefined) cell.attachments = renamed(cell.attachments);
    const kept = given.success && given.output.cells[at].result;
    if (kept) results.set(cell.id, kept);
  }
  return { doc, attachments, results };
}
