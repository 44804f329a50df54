// A reply's cells as JavaScript's values. Everything is copied, so no view of the core's memory escapes.
import * as cell from "./cells.js";
import { Complex } from "./complex.js";
import { DTYPE_NAMES, DTYPES, isComplex } from "./dtypes.js";
import { type ErrorClass, type ErrorDetails, type ErrorKind, errors, type Fault } from "./errors.js";
import { Handle } from "./handle.js";
import { bytes, core, doubles, refreshViews, words } from "./instance.js";
import { sizeOf } from "./shape.js";
import { HostArray, withCamelCaseKeys } from "./values.js";

/** Takes over a new handle, and gives what stands for it in the result. */
export type Adopt = (handle: Handle) => unknown;

export const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

type Rewording = (details: ErrorDetails, kind: ErrorKind | null) => ErrorDetails;
let reword: Rewording | undefined;

/** The core words its errors for Python, which suits the page. The package rewords them. */
export function rewordErrors(rewording: Rewording): void {
  reword = rewording;
}

let cursor = 0;

/** Throws the error that the reply holds, if it holds one. */
export function readReply(address: number, adopt: Adopt): unknown {
  cursor = (address >>> 2) + cell.CELL_WORDS;
  return read(adopt);
}

function read(adopt: Adopt): unknown {
  // Adopting a handle may have called the core.
  refreshViews();
  const at = cursor;
  cursor += cell.CELL_WORDS;
  const tag = words[at];
  if (tag < cell.EAGER_TENSOR) return readData(at, adopt);
  return adopt(new Handle(tag, words[at + 1], words[at + 2], words[at + 3]));
}

function readData(at: number, adopt: Adopt): unknown {
  const a = words[at + 1];
  switch (words[at]) {
    case cell.OMITTED:
    case cell.NONE:
      return null;
    case cell.BOOL:
      return a === 1;
    case cell.INT:
      return a === cell.APPROXIMATE ? wideDouble(at) : wideInteger(at, a === cell.SIGNED);
    case cell.FLOAT:
    case cell.NUMBER:
      return wideDouble(at);
    case cell.COMPLEX:
      return new Complex(read(adopt) as number, read(adopt) as number);
    case cell.TEXT:
      return decoder.decode(readBytes(a));
    case cell.BYTES:
      return readBytes(a).slice();
    case cell.LIST:
    case cell.TUPLE:
      return readItems(a, adopt);
    case cell.DICT:
      return readPairs(a, adopt);
    case cell.ARRAY:
      return readArray(at, adopt);
    case cell.DTYPE:
      return DTYPE_NAMES[a];
    case cell.SHAPE:
      return read(adopt);
    case cell.RECORD:
      return withCamelCaseKeys(readItems(2, adopt)[1] as object);
    case cell.HOST:
      return core().hosted(a);
    case cell.ERROR:
      throw readError(adopt);
    default:
      throw new errors.InternalError(`The core replied with a value of tag ${words[at]}.`);
  }
}

const wideDouble = (at: number): number => doubles[(at >>> 1) + 1];

/** A BigInt only where a number would not be exact. */
function wideInteger(at: number, signed: boolean): number | bigint {
  const low = words[at + 2];
  const high = signed ? words[at + 3] | 0 : words[at + 3];
  const value = high * 2 ** 32 + low;
  return Number.isSafeInteger(value) ? value : (BigInt(high) << 32n) + BigInt(low);
}

function readBytes(length: number): Uint8Array {
  const start = cursor * 4;
  cursor += cell.cellsFor(length) * cell.CELL_WORDS;
  return bytes.subarray(start, start + length);
}

function readItems(length: number, adopt: Adopt): unknown[] {
  const items = [];
  for (let i = 0; i < length; i++) items.push(read(adopt));
  return items;
}

/** A plain object when every key is text, and otherwise a Map. */
function readPairs(length: number, adopt: Adopt): object {
  const pairs = Array.from({ length }, () => [read(adopt), read(adopt)] as const);
  return pairs.every(([key]) => typeof key === "string") ? Object.fromEntries(pairs) : new Map(pairs);
}

function readArray(at: number, adopt: Adopt): HostArray {
  const dtype = DTYPE_NAMES[words[at + 1] % 256];
  const shape = readItems(words[at + 2], adopt) as number[];
  const size = sizeOf(shape);
  if (dtype === "string") return new HostArray(dtype, shape, readItems(size, adopt) as Uint8Array[]);
  const Stored = DTYPES[dtype][1];
  const start = words[at + 3];
  const end = start + size * Stored.BYTES_PER_ELEMENT * (isComplex(dtype) ? 2 : 1);
  return new HostArray(dtype, shape, new Stored(bytes.slice(start, end).buffer));
}

interface Failure extends Omit<ErrorDetails, "reason"> {
  class: string;
  message: string;
  kind: ErrorKind | null;
  thrown: unknown;
}

function readError(adopt: Adopt): unknown {
  const { class: name, message, hint, op, operands, fault, kind, thrown } = read(adopt) as Failure;
  if (kind?.name === "thrown") return thrown;
  const original = {
    reason: message,
    hint,
    op,
    operands,
    fault: fault && (withCamelCaseKeys(fault) as Fault),
  };
  const details = reword?.(original, kind) ?? original;
  // Python's RecursionError is a RuntimeError, and JavaScript has only the parent.
  const Class = (errors as Record<string, ErrorClass>)[name] ?? errors.RuntimeError;
  return new Class(details.reason, details);
}
