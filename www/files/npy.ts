// NumPy's .npy and .npz files as constants. The core reads them, and must have been started.
import { call, errors, type Handle, type HostArray } from "../../js/wire/index";
import { InputError } from "../common/problems";
import { counted, shapeText } from "../common/words";
import { MAX_STEPS } from "../document/format";
import { MAX_FILE_BYTES } from "./limits";
import { nested, type Values } from "./values";

const MAGIC = [0x93, ...new TextEncoder().encode("NUMPY")];
const MOST_STRINGS = 5_000_000;
const MOST_CHARACTERS = 20_000_000;
const LIMITS = [MOST_STRINGS, MOST_CHARACTERS, MAX_FILE_BYTES, MAX_STEPS];

type Decoded = [tensor: Handle, isText: boolean, unread: number];

export const isNpy = (bytes: Uint8Array): boolean => MAGIC.every((byte, at) => bytes[at] === byte);

export const isNpz = (name: string): boolean => /\.npz$/i.test(name);

/** Whether one of the readers here takes the file. */
export const isNumPy = (name: string, bytes: Uint8Array): boolean =>
  isNpy(bytes) || isNpz(name) || /\.npy$/i.test(name);

function decode(name: string, file: Uint8Array): unknown {
  try {
    return call(name, file, LIMITS);
  } catch (error) {
    throw error instanceof errors.DataLossError ? new InputError(error.reason) : error;
  }
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A string as Python writes it. */
function stringLiteral(bytes: Uint8Array, isText: boolean): string {
  if (isText) return JSON.stringify(decoder.decode(bytes));
  const plain = (code: number): boolean => code >= 32 && code < 127 && code !== 34 && code !== 92;
  return `b"${[...bytes].map((code) => (plain(code) ? String.fromCharCode(code) : `\\x${code.toString(16).padStart(2, "0")}`)).join("")}"`;
}

function valuesOf([tensor, isText, unread]: Decoded): Values {
  const { dtype, shape, data } = call("core.read", tensor) as HostArray;
  tensor.release();
  const remarks = unread > 0 ? [`Left out ${counted(unread, "byte")} after the first array.`] : [];
  if (!Array.isArray(data))
    return { data: { dtype, shape, bytes: new Uint8Array(data.buffer as ArrayBuffer) }, remarks };
  // Empty lists tell neither a dtype nor the axes within them.
  if (data.length === 0) return { data: "[]", args: { dtype: "string", shape: shapeText(shape) }, remarks };
  const cells = data.map((bytes) => stringLiteral(bytes, isText));
  return { data: nested(cells, shape), remarks };
}

export const readNpy = (file: Uint8Array): Values => valuesOf(decode("core.decode_npy", file) as Decoded);

export function readNpz(file: Uint8Array): Values[] {
  const arrays = decode("core.decode_npz", file) as [name: string, ...Decoded][];
  if (arrays.length === 0) throw new InputError("It holds no arrays.");
  return arrays.map(([name, ...decoded]) => ({ name, ...valuesOf(decoded) }));
}
