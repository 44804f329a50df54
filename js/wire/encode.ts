// JavaScript's values as cells. What they mean is for the core to decide.
import * as cell from "./cells.js";
import { Complex } from "./complex.js";
import { DTYPES, type DType, TYPED_ARRAY_DTYPES, type TypedArray } from "./dtypes.js";
import { errors } from "./errors.js";
import { HANDLE, Handle } from "./handle.js";
import {
  MAX_BYTES,
  outOfMemory,
  stage,
  startRequest,
  writeBytes,
  writeCell,
  writeDouble,
  writeText,
} from "./inbox.js";
import { leadingEdge, MAX_DEPTH, pack, roomAfter, tooDeep } from "./nests.js";
import { Shape, sizeOf } from "./shape.js";
import { HostArray, isPlainObject, Keywords, Source, Subscript, Tuple } from "./values.js";

/** Larger than any shape or list of axes, so that those always cross as lists. */
const PACK_FROM = 512;
/** Bounds the time spent on arrays that share their rows, and so stand for more than memory holds. */
const MAX_LOOSE_VALUES = 2 ** 23;

export type Callback = (...args: unknown[]) => unknown;

/** Gives the core the function for the request's next `CALLABLE`. */
type Lend = (callback: Callback) => void;

let looseValues = 0;
let lend: Lend | undefined;

/** A request that holds no function needs no `lending`. */
export function writeRequest(args: readonly unknown[], lending?: Lend): void {
  startRequest();
  looseValues = 0;
  lend = lending;
  for (let i = 0; i < args.length; i++) write(args[i], 0, true);
}

function write(value: unknown, depth: number, mayPack: boolean): void {
  if (typeof value === "number") writeDouble(cell.NUMBER, value);
  else if (typeof value === "object" && value !== null) {
    const handle = (value as Partial<Handle>)[HANDLE];
    if (handle instanceof Handle) writeCell(handle.tag, handle.identity, handle.index, handle.generation);
    else writeCompound(value, depth + 1, mayPack);
  } else writePrimitive(value);
}

function writePrimitive(value: unknown): void {
  if (value === undefined) writeCell(cell.OMITTED);
  else if (value === null) writeCell(cell.NONE);
  else if (typeof value === "string") writeText(cell.TEXT, value);
  else if (typeof value === "boolean") writeCell(cell.BOOL, Number(value));
  else if (typeof value === "bigint") writeInteger(value);
  else if (typeof value === "function") writeCallable(value as Callback);
  else writeForeign(typeof value, String(value));
}

function writeCallable(callback: Callback): void {
  writeForeign("function", `[function ${callback.name}]`, cell.CALLABLE);
  lend?.(callback);
}

function writeInteger(value: bigint): void {
  const signed = BigInt.asIntN(64, value) === value;
  if (signed || BigInt.asUintN(64, value) === value) {
    const [low, high] = [value, value >> 32n].map((half) => Number(BigInt.asUintN(32, half)));
    writeCell(cell.INT, signed ? cell.BIGINT : cell.UNSIGNED, low, high);
  } else writeDouble(cell.INT, Number(value), cell.APPROXIMATE);
}

function writeForeign(type: string, printed: string, tag = cell.FOREIGN): void {
  writeCell(tag);
  writeText(cell.TEXT, type);
  writeText(cell.TEXT, printed);
}

function writeCompound(value: object, depth: number, mayPack: boolean): void {
  if (depth > MAX_DEPTH) throw tooDeep();
  if (Array.isArray(value)) {
    if (mayPack && writePacked(value)) return;
    // Measuring first refuses a vast nest before it has taken any of the core's memory.
    if (mayPack && roomAfter(value, MAX_LOOSE_VALUES) < 0) throw tooMany();
    writeItems(cell.LIST, value, depth, false);
  } else if (value instanceof Keywords) writePairs(cell.KEYWORDS, value.entries, depth);
  else if (ArrayBuffer.isView(value)) writeTypedArray(value as TypedArray);
  else if (value instanceof Source)
    writeText(value instanceof Subscript ? cell.SUBSCRIPT : cell.SOURCE, value.text);
  else if (value instanceof Tuple) writeItems(cell.TUPLE, value.items, depth, true);
  else if (value instanceof HostArray) writeArray(value, cell.NUMPY_ARRAY);
  else if (value instanceof ArrayBuffer) writeBytes(cell.BYTES, new Uint8Array(value));
  else if (value instanceof Map) writePairs(cell.DICT, [...value], depth);
  else if (isPlainObject(value)) writePairs(cell.DICT, Object.entries(value), depth);
  else if (value instanceof Shape) {
    writeCell(cell.SHAPE);
    write(value.dims, depth, false);
  } else if (value instanceof Complex) {
    writeCell(cell.COMPLEX);
    writeDouble(cell.FLOAT, value.real);
    writeDouble(cell.FLOAT, value.imag);
  } else {
    const type = value.constructor?.name ?? "Object";
    writeForeign(type, `[object ${type}]`);
  }
}

function tooMany(): Error {
  return new errors.ResourceExhaustedError(
    `The arguments hold more than ${MAX_LOOSE_VALUES} separate values.`,
    {
      hint: "A typed array, or a rectangular array of plain numbers, may be larger.",
    },
  );
}

function count(values: number): void {
  looseValues += values;
  if (looseValues > MAX_LOOSE_VALUES) throw tooMany();
}

function writeItems(tag: number, items: readonly unknown[], depth: number, mayPack: boolean): void {
  const { length } = items;
  count(length);
  writeCell(tag, length);
  for (let i = 0; i < length; i++) {
    const item = items[i];
    if (item === undefined) throw new errors.ValueError(`An array has a hole or undefined at index ${i}.`);
    write(item, depth, mayPack);
  }
}

function writePairs(tag: number, pairs: [unknown, unknown][], depth: number): void {
  count(2 * pairs.length);
  writeCell(tag, pairs.length);
  for (const [key, value] of pairs) {
    write(key, depth, false);
    write(value, depth, true);
  }
}

/** False, having written nothing, unless the nest is large, rectangular and all numbers. */
function writePacked(nest: readonly unknown[]): boolean {
  if (nest.length < PACK_FROM && !Array.isArray(nest[0])) return false;
  const { shape, first } = leadingEdge(nest);
  const size = sizeOf(shape);
  if (typeof first !== "number" || size < PACK_FROM) return false;
  const byteCount = size * Float64Array.BYTES_PER_ELEMENT;
  if (byteCount > MAX_BYTES) throw outOfMemory(byteCount);
  const data = new Float64Array(size);
  if (!pack(nest, shape, data)) return false;
  writeArray({ dtype: "float64", shape, data }, cell.NEST_OF_NUMBERS);
  return true;
}

function writeTypedArray(data: TypedArray): void {
  const type = data[Symbol.toStringTag];
  const dtype: DType | undefined = TYPED_ARRAY_DTYPES[type];
  if (dtype) writeArray({ dtype, shape: [data.length], data }, cell.TYPED_ARRAY);
  else writeForeign(type, `[object ${type}]`);
}

function writeArray({ dtype, shape, data }: HostArray, origin: number): void {
  writeCell(cell.ARRAY, DTYPES[dtype][0] + 256 * origin, shape.length);
  for (const length of shape) writeCell(cell.INT, cell.SIGNED, length, Math.floor(length / 2 ** 32));
  if (Array.isArray(data)) for (const text of data) writeBytes(cell.BYTES, text);
  else stage(data);
}
