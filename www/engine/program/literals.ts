// Values as source code. The core reads what was typed, so none of that reaches a program as code.
import { DTYPES, type DType, isComplex } from "../../../js/wire/dtypes";
import { Complex, call, Tuple } from "../../../js/wire/index";
import { toBase64 } from "../../common/base64";
import type { ArrayData } from "../../tensors/source";
import { itemsOf, type Literal, Slice } from "./parsed";

/** JSON's form is Python's too. The escapes keep a string on one line, and its letters in order, in every editor. */
export const quoted = (text: string): string =>
  JSON.stringify(text.replace(/\p{Surrogate}/gu, "\ufffd")).replace(
    /[\u007f-\u00a0\u2028-\u202e\u2066-\u2069\ufeff]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

const numberCode = (value: number): string => (Object.is(value, -0) ? "-0" : String(value));

function pythonFloat(value: number): string {
  if (!Number.isFinite(value)) return `float("${Number.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf"}")`;
  return numberCode(value).replace(/^-?\d+$/, "$&.0");
}

/** Python works `a+bj` out, which loses the sign of a zero and spreads a NaN. */
function pythonComplex({ real, imag }: Complex): string {
  const isPlain = [real, imag].every((part) => Number.isFinite(part) && !Object.is(part, -0));
  return isPlain
    ? `${real}${imag < 0 ? "" : "+"}${imag}j`
    : `complex(${pythonFloat(real)}, ${pythonFloat(imag)})`;
}

export const pythonTuple = (items: string[]): string =>
  `(${items.join(", ")}${items.length === 1 ? "," : ""})`;

export function pythonLiteral(value: Literal): string {
  if (typeof value === "number") return pythonFloat(value);
  if (typeof value === "bigint") return String(value);
  if (typeof value === "string") return quoted(value);
  if (Array.isArray(value)) return `[${value.map(pythonLiteral).join(", ")}]`;
  if (value instanceof Tuple) return pythonTuple((value.items as Literal[]).map(pythonLiteral));
  if (value instanceof Complex) return pythonComplex(value);
  if (value instanceof Slice)
    return value.parts.length ? `np.s_[${value.parts.map(pythonLiteral).join(":")}]` : "...";
  return call("core.repr", value instanceof Uint8Array ? value.buffer : value) as string;
}

/** The nearest that JavaScript has. An integer becomes a number where that is exact, unless `asBigInts`. */
export function inJavaScript(value: Literal, asBigInts = false): unknown {
  if (typeof value === "bigint")
    return asBigInts || !Number.isSafeInteger(Number(value)) ? value : Number(value);
  if (value instanceof Slice) return Symbol.iterator;
  if (value instanceof Uint8Array) return value.buffer;
  return itemsOf(value)?.map((item) => inJavaScript(item, asBigInts)) ?? value;
}

/** For what `inJavaScript` gives. */
export function javaScriptLiteral(value: unknown): string {
  if (typeof value === "number") return numberCode(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "string") return quoted(value);
  if (typeof value === "symbol") return "Symbol.iterator";
  if (Array.isArray(value)) return `[${value.map(javaScriptLiteral).join(", ")}]`;
  if (value instanceof ArrayBuffer) return `Uint8Array.from([${new Uint8Array(value).join(", ")}]).buffer`;
  if (value instanceof Complex) return `new tf.Complex(${numberCode(value.real)}, ${numberCode(value.imag)})`;
  return String(value);
}

/** An opened file's data, carried inside the program so that it runs anywhere. */
export const pythonArray = ({ dtype, shape, bytes }: ArrayData): string =>
  `np.frombuffer(base64.b64decode("${toBase64(bytes)}"), "${dtype}").reshape([${shape.join(", ")}])`;

/** The same data without its shape, as a typed array where JavaScript has one. */
export function javaScriptElements({ dtype, bytes }: Omit<ArrayData, "shape">): string {
  const raw = `Uint8Array.from(atob("${toBase64(bytes)}"), (byte) => byte.charCodeAt(0))`;
  const { name } = DTYPES[dtype as DType][1];
  const elements = name === "Uint8Array" ? raw : `new ${name}(${raw}.buffer)`;
  if (!isComplex(dtype as DType)) return elements;
  return `[...${elements}].flatMap((real, at, parts) => (at % 2 ? [] : new tf.Complex(real, parts[at + 1])))`;
}
