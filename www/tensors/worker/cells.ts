// Reads parts of a tensor, so that a large one is never copied out whole.
import { call, type Handle, type HostArray, type TypedArray } from "../../../js/wire/index";
import { isComplex, sizeOf } from "../layout";
import type { TensorRef } from "../source";
import { type Arena, briefly } from "./arena";

const CHUNK = 1 << 18;

export interface Held extends Omit<TensorRef, "id"> {
  handle: Handle;
}

export const read = (handle: Handle): HostArray => call("core.read", handle) as HostArray;

/** The cells at these places in row-major order, as a vector. */
export const picked = (arena: Arena, { handle }: Held, indices: ArrayLike<number>): Handle =>
  arena.call("gather", arena.call("reshape", handle, [-1]), Int32Array.from(indices));

export function stretch(arena: Arena, { handle, shape }: Held, start: number, count: number): Handle {
  const flat = arena.call("reshape", handle, [-1]);
  return count === sizeOf(shape) ? flat : arena.call("slice", flat, [start], [count]);
}

export const textsOf = (vector: Handle, count: number): string[] =>
  count === 0 ? [] : (call("core.window", vector, null, 0, [0], 1, count) as string[][])[0];

/** Exact values, with complex parts interleaved. */
export function valuesOf(arena: Arena, handle: Handle, dtype: string): TypedArray {
  return read(dtype.endsWith("float16") ? arena.call("cast", handle, "float32") : handle).data as TypedArray;
}

/** One number for each cell: its value, or its magnitude if it is complex. */
export function realsOf(
  arena: Arena,
  handle: Handle,
  dtype: string,
): Exclude<TypedArray, BigInt64Array | BigUint64Array> {
  if (dtype.endsWith("int64")) return read(arena.call("cast", handle, "float64")).data as Float64Array;
  const values = valuesOf(arena, handle, dtype) as Float64Array;
  if (!isComplex(dtype)) return values;
  return new Float64Array(values.length / 2).map((_, cell) =>
    Math.hypot(values[2 * cell], values[2 * cell + 1]),
  );
}

export function inChunks(size: number, visit: (arena: Arena, start: number, count: number) => void): void {
  for (let start = 0; start < size; start += CHUNK) {
    briefly((arena) => visit(arena, start, Math.min(CHUNK, size - start)));
  }
}
