// Tells what a file holds, and hands it to its reader. Nothing here needs the DOM.
import { InputError } from "../common/problems";
import { byteSize } from "../common/words";
import { type Bundle, readBundle } from "../document/bundle";
import { parseJson, readJson } from "./json";
import { readNotebook } from "./jupyter";
import { MAX_FILE_BYTES, MAX_TEXT_BYTES } from "./limits";
import { isNpy, isNpz, isNumPy, readNpy, readNpz } from "./npy";
import { type PlainCell, readScript } from "./programs";
import { readTable } from "./table";
import type { Choices, Progress, Values } from "./values";

export type Content = { values: Values[] } | { cells: PlainCell[] } | { bundle: Bundle };

/** So many bytes tell a file's kind. */
export const START_BYTES = 256;

const EMPTY = "It holds no code and no text.";
const ZIP = "PK\x03\x04";
const PYTHON = /^[ \t]*(>>> |import \w|from \w+ import )|\b(tf|np)\.\w/m;

/** A file that comes without a type is known by its name. */
export const isImage = ({ name, type }: Pick<File, "name" | "type">): boolean =>
  type.startsWith("image/") || /\.(png|jpe?g|gif|bmp|webp|avif|ico)$/i.test(name);

/** Needs only the file's start, so that one past its limit is refused unread. */
export function checkSize(file: Pick<File, "name" | "size" | "type">, start: Uint8Array): void {
  const text = new TextDecoder().decode(start);
  if (text.startsWith(ZIP) && !isNpz(file.name))
    throw new InputError("It is an archive, such as .xlsx. Save the values as CSV, .npy or .npz.");
  const isDocument = /\.(tensorpad|ipynb)\b/i.test(file.name) || /^\s*\{\s*"tensorpad"\s*:/.test(text);
  const limit =
    isNpy(start) || isNpz(file.name) || isDocument || isImage(file) ? MAX_FILE_BYTES : MAX_TEXT_BYTES;
  if (file.size > limit)
    throw new InputError(
      `It has ${byteSize(file.size)}, and the limit for this kind of file is ${byteSize(limit)}.`,
    );
}

/** A table's reader names the row that is not UTF-8, and only if the row matters. */
function textOf(bytes: Uint8Array, isTable: boolean): string {
  try {
    const text = new TextDecoder("utf-8", { fatal: !isTable }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {
    // The message below serves.
  }
  throw new InputError(
    `It is not UTF-8 text, or holds a NUL character. Save it as ${isTable ? '"CSV UTF-8"' : "UTF-8"}.`,
  );
}

function withCells(cells: PlainCell[]): Content {
  if (cells.length === 0) throw new InputError(EMPTY);
  return { cells };
}

export function readFile(
  name: string,
  bytes: Uint8Array,
  choices: Choices = {},
  progress?: Progress,
): Content {
  if (bytes.length === 0) throw new InputError("It is empty.");
  const extension = name.toLowerCase().split(".").at(-1) ?? "";
  if (isNumPy(name, bytes))
    return { values: isNpz(name) && !isNpy(bytes) ? readNpz(bytes) : [readNpy(bytes)] };

  const text = textOf(bytes, !["py", "ipynb", "json"].includes(extension));
  const isObject = /^\s*\{/.test(text);
  if (extension === "ipynb" || (isObject && /"nbformat"\s*:\s*\d/.test(text))) {
    const bundle = readNotebook(parseJson(text), name.replace(/\.[^.]*$/, ""));
    if (bundle.doc.cells.length === 0) throw new InputError(EMPTY);
    return { bundle };
  }
  if (isObject && /"tensorpad"\s*:/.test(text)) return { bundle: readBundle(parseJson(text)) };
  if (extension === "py" || (extension === "txt" && PYTHON.test(text))) return withCells(readScript(text));
  // Pasted lists need not be JSON: the core reads Python's too.
  if (extension === "txt" && /^\s*[[(]/.test(text)) return { values: [{ data: text.trim(), remarks: [] }] };
  if (extension === "json" || isObject) return { values: readJson(text) };
  return { values: [readTable(text, choices, progress)] };
}
