import { type DType, HostArray, type TypedArray } from "../../../js/wire/index";
import { EXPONENT_BITS, integerRange, isInteger } from "../layout";
import type { Bits } from "../source";
import type { Arena } from "./arena";
import { type Held, read, stretch, textsOf, valuesOf } from "./cells";

/** The most that `toPrecision` gives. Only a float64 far from 1, or a tiny float32, has more. */
const MOST_DIGITS = 100;

export const bytesOf = (data: TypedArray): Uint8Array<ArrayBuffer> =>
  new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);

function exactDecimal(value: number): string {
  const digits = value.toPrecision(MOST_DIGITS);
  const trimmed = digits.replace(/(\.\d*?)0+(?=e|$)/, "$1").replace(/\.(?=e|$)/, "");
  return Number.isFinite(value) && trimmed === digits ? digits.replace(/(?=e|$)/, "…") : trimmed;
}

export function bitsOf(arena: Arena, tensor: Held, index: number): Bits {
  const { dtype } = tensor;
  const cell = stretch(arena, tensor, index, 1);
  const bytes = bytesOf(read(cell).data as TypedArray);
  const digits = [...bytes].reduce((later, byte) => byte.toString(2).padStart(8, "0") + later, "");
  const [text] = textsOf(cell, 1);
  const [value] = valuesOf(arena, cell, dtype);

  if (isInteger(dtype)) {
    const [min, max] = integerRange(dtype);
    const whole = BigInt(value);
    const within = (next: bigint): string | null => (next >= min && next <= max ? String(next) : null);
    return { digits, text, exact: text, below: within(whole - 1n), above: within(whole + 1n) };
  }
  if (!EXPONENT_BITS[dtype] || Number.isNaN(value))
    return { digits, text, exact: text, below: null, above: null };

  // Floats of one sign are in the order of their bits, so a neighbour's bits differ by one.
  const signBit = 1n << BigInt(digits.length - 1);
  const magnitude = BigInt(`0b${digits}`) % signBit;
  const rank = digits[0] === "1" ? -magnitude : magnitude;
  const neighbour = (next: bigint): string => {
    const data = bytesOf(BigUint64Array.of(next < 0n ? signBit - next : next)).slice(0, bytes.length);
    return textsOf(arena.call("constant", new HostArray(dtype as DType, [1], data)), 1)[0];
  };
  return {
    digits,
    text,
    exact: Number.isFinite(value) ? exactDecimal(Number(value)) : text,
    below: value === -Infinity ? null : neighbour(rank - 1n),
    above: value === Infinity ? null : neighbour(rank + 1n),
  };
}
