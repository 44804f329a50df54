// A tensor's stored elements in JavaScript's forms.
import type { Nested, TensorElement } from "../types.js";
import { Complex } from "../wire/complex.js";
import { decoder } from "../wire/decode.js";
import { isComplex, type TypedArray } from "../wire/dtypes.js";
import { errors } from "../wire/errors.js";
import type { HostArray } from "../wire/values.js";

/** An array of this many boxed values is near the size of a JavaScript heap, whose end is fatal. */
const MAX_NESTED_VALUES = 2 ** 25;

function fromFloat16(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const mantissa = bits & 0x3ff;
  if (exponent === 0x1f) return mantissa ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? (mantissa + 0x400) * (1 << (exponent - 1)) : mantissa) * 2 ** -24;
}

/** Half types widen to float32, which every runtime has an array for. */
export function flatData({ dtype, data }: HostArray): TypedArray | Uint8Array[] {
  const bits = data as Uint16Array;
  if (dtype === "float16") return new Float32Array(bits).map(fromFloat16);
  if (dtype === "bfloat16") return new Float32Array(new Uint32Array(bits).map((half) => half << 16).buffer);
  return data;
}

export function elementReader(array: HostArray): (index: number) => TensorElement {
  const data = flatData(array);
  if (Array.isArray(data)) return (index) => decoder.decode(data[index]);
  if (array.dtype === "bool") return (index) => data[index] !== 0;
  if (isComplex(array.dtype))
    return (index) => new Complex(Number(data[2 * index]), Number(data[2 * index + 1]));
  return (index) => data[index];
}

/** An empty tensor can have many rows too. */
export function checkFitsInArrays(shape: number[]): void {
  let values = 1;
  for (const length of shape) {
    values *= Number(length);
    if (values <= MAX_NESTED_VALUES) continue;
    throw new errors.ResourceExhaustedError(`toArray() gives at most ${MAX_NESTED_VALUES} values.`, {
      hint: "data() has no such limit.",
    });
  }
}

export function nestedElements(array: HostArray): Nested<TensorElement> {
  const read = elementReader(array);
  const { shape, data, dtype } = array;
  if (shape.length === 0) return read(0);
  const holdsNumbers = dtype === "float32" || dtype === "float64" || dtype === "int32";
  let next = 0;
  function nest(axis: number): Nested<TensorElement> {
    const length = shape[axis];
    const isRow = axis + 1 === shape.length;
    const start = next;
    if (isRow) next += length;
    if (isRow && holdsNumbers) return numbersIn(data as Float32Array, start, length);
    const items = new Array<Nested<TensorElement>>(length);
    for (let i = 0; i < length; i++) items[i] = isRow ? read(start + i) : nest(axis + 1);
    return items;
  }
  return nest(0);
}

/** A loop of its own, in which the engine sees only numbers and so boxes none. */
function numbersIn(data: ArrayLike<number>, start: number, length: number): number[] {
  const numbers = new Array<number>(length);
  for (let i = 0; i < length; i++) numbers[i] = data[start + i];
  return numbers;
}
