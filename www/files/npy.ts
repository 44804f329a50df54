// NumPy's .npy format, versions 1 to 3: numpy.org/doc/stable/reference/generated/numpy.lib.format.html
import { InputError } from "../common/problems";
import { counted, grouped, shapeText } from "../common/words";
import { elementBytes, MAX_RANK, sizeOf, stridesOf } from "../tensors/layout";
import type { ArrayData } from "../tensors/source";
import { nested, type Values } from "./values";

const MAGIC = [0x93, ...new TextEncoder().encode("NUMPY")];
const ALIGNMENT = 64;
/** As much as NumPy reads. */
const LONGEST_HEADER = 10_000;
const MOST_STRINGS = 5_000_000;
const MOST_CHARACTERS = 20_000_000;

const FAMILIES: Record<string, { name: string; widths: number[] } | undefined> = {
  b: { name: "bool", widths: [1] },
  i: { name: "int", widths: [1, 2, 4, 8] },
  u: { name: "uint", widths: [1, 2, 4, 8] },
  f: { name: "float", widths: [2, 4, 8] },
  c: { name: "complex", widths: [8, 16] },
};

const REFUSED: Record<string, string | undefined> = {
  O: "pickled Python objects",
  M: "dates",
  m: "durations",
  V: "raw records",
};

export const isNpy = (bytes: Uint8Array): boolean => MAGIC.every((byte, at) => bytes[at] === byte);

function readHeader(file: Uint8Array): { descr: string; fortran: boolean; shape: number[]; start: number } {
  if (!isNpy(file) || file.length < 12) throw new InputError("It is not a .npy file.");
  const version = file[6];
  if (version < 1 || version > 3)
    throw new InputError(`It is in version ${version} of the .npy format, and 1 to 3 are known.`);
  const view = new DataView(file.buffer, file.byteOffset);
  const [from, length] = version === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  const header = new TextDecoder().decode(file.subarray(from, from + Math.min(length, LONGEST_HEADER)));
  // The header is a Python literal, which may have either quote and its keys in any order.
  const field = (key: string, form: string): string | undefined =>
    header.match(new RegExp(`["']${key}["']\\s*:\\s*${form}`))?.[1];
  if (field("descr", "(\\[)"))
    throw new InputError("It holds records with named fields. Save one field at a time.");
  const descr = field("descr", `["']([^"']{1,40})["']`);
  const order = field("fortran_order", "(True|False)\\b");
  const sizes = field("shape", String.raw`\(\s*((?:\d{1,15}L?\s*(?:,\s*|(?=\))))*)\)`);
  if (!descr || !order || sizes === undefined) throw new InputError("Its header is damaged or cut short.");
  const shape = sizes.match(/\d+/g)?.map(Number) ?? [];
  if (shape.length > MAX_RANK)
    throw new InputError(`It has more than ${MAX_RANK} axes, which is TensorFlow's limit.`);
  return { descr, fortran: order === "True", shape, start: from + length };
}

function toRowMajor(bytes: Uint8Array, shape: number[], width: number): Uint8Array<ArrayBuffer> {
  const strides = stridesOf(shape);
  const ordered = new Uint8Array(bytes.length);
  const position = shape.map(() => 0);
  let target = 0;
  for (let from = 0; from < bytes.length; from += width) {
    for (let byte = 0; byte < width; byte++) ordered[target * width + byte] = bytes[from + byte];
    // In Fortran order the first index runs fastest.
    for (let axis = 0; axis < shape.length; axis++) {
      target += strides[axis];
      if (++position[axis] < shape[axis]) break;
      target -= strides[axis] * shape[axis];
      position[axis] = 0;
    }
  }
  return ordered;
}

function swapBytes(bytes: Uint8Array, unit: number): void {
  for (let start = 0; start < bytes.length; start += unit) {
    for (let low = start, high = start + unit - 1; low < high; low++, high--)
      [bytes[low], bytes[high]] = [bytes[high], bytes[low]];
  }
}

const isCharacter = (code: number): boolean => code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);

/** A string as Python writes it. NumPy pads with zeros, which are no part of it. */
function stringLiteral(bytes: Uint8Array, kind: string): string {
  const units = kind === "U" ? new Uint32Array(bytes.slice().buffer) : bytes;
  const codes = [...units.subarray(0, units.findLastIndex((unit) => unit !== 0) + 1)];
  if (kind === "U")
    return JSON.stringify(
      codes.map((code) => (isCharacter(code) ? String.fromCodePoint(code) : "\ufffd")).join(""),
    );
  const plain = (code: number): boolean => code >= 32 && code < 127 && code !== 34 && code !== 92;
  return `b"${codes.map((code) => (plain(code) ? String.fromCharCode(code) : `\\x${code.toString(16).padStart(2, "0")}`)).join("")}"`;
}

function checkStrings(count: number, length: number): void {
  if (count > MOST_STRINGS || count * length > MOST_CHARACTERS) {
    throw new InputError(
      `It holds more than ${grouped(MOST_STRINGS)} strings or ${grouped(MOST_CHARACTERS)} characters.`,
    );
  }
}

export function readNpy(file: Uint8Array): Values {
  const { descr, fortran, shape, start } = readHeader(file);
  const [, order, kind = "", digits] = descr.match(/^([<>|=]?)([A-Za-z])(\d*)(\[\w+\])?$/) ?? [];
  const strings = kind === "S" || kind === "U";
  const width = Number(digits) * (kind === "U" ? 4 : 1);
  const family = FAMILIES[kind];
  if (!strings && !family?.widths.includes(width)) {
    throw new InputError(
      `It holds ${REFUSED[kind] ?? `values of type ${descr}`}, for which TensorFlow has no dtype.`,
    );
  }
  if (sizeOf(shape.map((size) => size || 1)) >= 2 ** 31)
    throw new InputError("Its shape is too large for a tensor.");
  const length = sizeOf(shape) * width;
  if (file.length < start + length) {
    throw new InputError(
      `It is cut short: its shape needs ${grouped(length)} bytes, and ${grouped(Math.max(0, file.length - start))} follow.`,
    );
  }

  if (strings) checkStrings(sizeOf(shape), Number(digits));
  const unread = file.length - start - length;
  const remarks = unread > 0 ? [`Left out ${counted(unread, "byte")} after the first array.`] : [];

  const stored = file.subarray(start, start + length);
  const bytes = fortran ? toRowMajor(stored, shape, width) : new Uint8Array(stored);
  if (order === ">" && kind !== "S") swapBytes(bytes, kind === "U" ? 4 : kind === "c" ? width / 2 : width);
  if (family) {
    const dtype = kind === "b" ? "bool" : `${family.name}${8 * width}`;
    return {
      data: { dtype, shape, bytes: kind === "b" ? bytes.map((byte) => Number(byte !== 0)) : bytes },
      remarks,
    };
  }
  // Empty lists tell neither a dtype nor the axes within them.
  if (sizeOf(shape) === 0) return { data: "[]", args: { dtype: "string", shape: shapeText(shape) }, remarks };
  const cells = Array.from({ length: sizeOf(shape) }, (_, at) =>
    stringLiteral(bytes.subarray(at * width, (at + 1) * width), kind),
  );
  return { data: nested(cells, shape), remarks };
}

function withHeader(
  descr: string,
  shape: number[],
  bytes: Uint8Array<ArrayBuffer>,
): Uint8Array<ArrayBuffer>[] {
  const fields = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape.join(", ")}${shape.length === 1 ? "," : ""}), }`;
  const length = Math.ceil((10 + fields.length + 1) / ALIGNMENT) * ALIGNMENT - 10;
  const header = new TextEncoder().encode(`${fields.padEnd(length - 1)}\n`);
  return [Uint8Array.of(...MAGIC, 1, 0, length & 0xff, length >> 8), header, bytes];
}

/** The file's parts. NumPy has neither bfloat16 nor quantized types, so those go as float32 and as integers. */
export function writeNpy({ dtype, shape, bytes }: ArrayData): Uint8Array<ArrayBuffer>[] {
  if (dtype === "bfloat16") {
    const widened = Uint32Array.from(new Uint16Array(bytes.slice().buffer), (bits) => bits << 16);
    return withHeader("<f4", shape, new Uint8Array(widened.buffer));
  }
  const width = elementBytes(dtype);
  return withHeader(`${width === 1 ? "|" : "<"}${dtype.replace(/^q/, "")[0]}${width}`, shape, bytes);
}

export function writeNpyStrings(strings: Uint8Array[], shape: number[]): Uint8Array<ArrayBuffer>[] {
  const width = strings.reduce((longest, { length }) => Math.max(longest, length), 1);
  const bytes = new Uint8Array(strings.length * width);
  for (const [at, string] of strings.entries()) bytes.set(string, at * width);
  return withHeader(`|S${width}`, shape, bytes);
}
