// Tells what a file holds, and hands it to its reader. Nothing here needs the DOM.

import { InputError } from "../common/problems";
import { byteSize } from "../common/words";
import { type Bundle, readBundle } from "../document/bundle";
import { parseJson, readJson } from "./json";
import { isNpy, readNpy } from "./npy";
import { type PlainCell, readNotebook, readScript } from "./programs";
import { readTable } from "./table";
import type { Values } from "./values";

export const MAX_FILE_BYTES = 256_000_000;
/** Text is parsed on the page's own thread, and takes many times its size in memory. */
export const MAX_TEXT_BYTES = 20_000_000;

export type Content = { values: Values[] } | { cells: PlainCell[] } | { bundle: Bundle };

const ZIP = "PK\x03\x04";
const DOCUMENT = /^\s*\{\s*"tensorpad"\s*:/;
const PYTHON = /^\s*(>>> |import \w|from \w+ import )|\b(tf|np)\.\w+/m;

export function checkSize(bytes: number, limit: number): void {
  if (bytes > limit)
    throw new InputError(
      `It has ${byteSize(bytes)}, and the limit for this kind of file is ${byteSize(limit)}.`,
    );
}

export function readFile(name: string, bytes: Uint8Array): Content {
  const extension = name.toLowerCase().split(".").at(-1);
  if (isNpy(bytes) || extension === "npy") return { values: [readNpy(bytes)] };

  const start = new TextDecoder().decode(bytes.subarray(0, 256));
  if (start.startsWith(ZIP))
    throw new InputError("It is an archive, such as .xlsx or .npz. Save the values as CSV or .npy.");
  checkSize(bytes.length, DOCUMENT.test(start) ? MAX_FILE_BYTES : MAX_TEXT_BYTES);
  const text = new TextDecoder().decode(bytes);
  if (text.includes("\0"))
    throw new InputError('It is not UTF-8 text. From a spreadsheet, save it as "CSV UTF-8".');

  if (extension === "ipynb") return { cells: readNotebook(parseJson(text)) };
  if (extension === "py" || (extension === "txt" && PYTHON.test(text))) return { cells: readScript(text) };
  if (/^\s*\{/.test(text) && /"tensorpad"\s*:\s*\d/.test(text))
    return { bundle: readBundle(parseJson(text)) };
  // Pasted lists need not be JSON: the core reads Python's too.
  if (extension === "txt" && /^\s*[[(]/.test(text)) return { values: [{ data: text.trim(), remarks: [] }] };
  if (extension === "json" || /^\s*\{/.test(text)) return { values: readJson(text) };
  return { values: [readTable(text)] };
}
