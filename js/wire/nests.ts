// Nested arrays: how large they may be, and how those of plain numbers cross as one block.
import { errors } from "./errors.js";

export const MAX_DEPTH = 300;

export function tooDeep(): Error {
  return new errors.ValueError(
    `An argument is nested more than ${MAX_DEPTH} levels deep, or contains itself.`,
  );
}

/**
 * What remains of `room` for values once a nest has taken its share, or less than 0 if it does not fit.
 * A string takes one more for every 128 characters.
 */
export function roomAfter(nest: readonly unknown[], room: number, depth = 1): number {
  if (depth > MAX_DEPTH) throw tooDeep();
  let left = room - nest.length;
  for (let i = 0; left >= 0 && i < nest.length; i++) {
    const item = nest[i];
    if (typeof item === "string") left -= item.length >> 7;
    else if (Array.isArray(item)) left = roomAfter(item, left, depth + 1);
  }
  return left;
}

/** The shape that a nest has if it is rectangular, and its first element. */
export function leadingEdge(nest: readonly unknown[]): { shape: number[]; first: unknown } {
  const shape: number[] = [];
  let first: unknown = nest;
  for (; Array.isArray(first); first = first[0]) {
    if (shape.push(first.length) > MAX_DEPTH) throw tooDeep();
  }
  return { shape, first };
}

/** Fills `packed` in row-major order. False when the nest is ragged or holds anything but numbers. */
export function pack(nest: readonly unknown[], shape: number[], packed: Float64Array): boolean {
  let filled = 0;
  function visit(row: unknown, axis: number): boolean {
    const length = shape[axis];
    if (!Array.isArray(row) || row.length !== length) return false;
    if (axis + 1 < shape.length) {
      for (let i = 0; i < length; i++) if (!visit(row[i], axis + 1)) return false;
      return true;
    }
    const start = filled;
    for (let i = 0; i < length; i++) {
      const element = row[i];
      if (typeof element !== "number") return false;
      packed[start + i] = element;
    }
    filled += length;
    return true;
  }
  return visit(nest, 0);
}
