import Papa from "papaparse";
import { isComplex, sizeOf } from "../tensors/layout";
import type { TensorRef, TensorSource } from "../tensors/source";

const CELLS_AT_ONCE = 65_536;
/** A spreadsheet takes a cell that starts so for a formula, even after blanks. */
const FORMULA = /^(\s*[=+\-@]|[\t\r])/;

/** The shortest digits that tell one 16-bit float from the next, as 1030 for 1032, are another number to any reader. */
function inFull(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
  return (Object.is(value, -0) ? "-0" : String(value)).replace(/^-?\d+$/, "$&.0");
}

/** The file's parts. The last axis runs along a row, and a vector makes one column. */
export async function writeCsv(tensor: TensorRef, source: TensorSource): Promise<string[]> {
  const size = sizeOf(tensor.shape);
  const width = tensor.shape.length < 2 ? 1 : (tensor.shape.at(-1) as number);
  const rowsOf = (cells: string[]): string[][] =>
    Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width));
  if (size === 0) return [];

  if (tensor.dtype === "string") {
    const decoder = new TextDecoder();
    const cells = ((await source("contents", tensor)) as Uint8Array[]).map((bytes) => decoder.decode(bytes));
    // The byte-order mark tells Excel that the text is UTF-8.
    return ["\ufeff", Papa.unparse(rowsOf(cells), { quotes: true, escapeFormulae: FORMULA }), "\r\n"];
  }
  const parts = [];
  const step = Math.ceil(CELLS_AT_ONCE / width) * width;
  for (let start = 0; start < size; start += step) {
    const count = Math.min(step, size - start);
    const texts = tensor.dtype.endsWith("float16")
      ? Array.from(await source("sample", tensor, start, [{ count, stride: 1 }]), inFull)
      : await source("texts", tensor, start, count);
    const cells = isComplex(tensor.dtype) ? texts.map((text) => text.replace(/^[^(].*/, "($&)")) : texts;
    parts.push(`${rowsOf(cells).join("\r\n")}\r\n`);
  }
  return parts;
}
