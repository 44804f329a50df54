// Where cells lie in row-major order, and how dtypes lie in bytes.
import { INTEGER_RANGES } from "./limits";
import type { Viewpoint } from "./source";

export { MAX_RANK } from "./limits";

const LONGEST_VECTOR_IN_A_ROW = 8;

export const sizeOf = (shape: readonly number[]): number => shape.reduce((size, next) => size * next, 1);

export const stridesOf = (shape: number[]): number[] => shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));

export const flatIndex = (shape: number[], position: number[]): number =>
  position.reduce((index, at, axis) => index * shape[axis] + at, 0);

export const positionOf = (shape: number[], index: number): number[] =>
  stridesOf(shape).map((stride, axis) => Math.floor(index / stride) % shape[axis]);

export const cellName = (name: string, position: number[]): string =>
  position.length ? `${hasOperator(name) ? `(${name})` : name}[${position.join(", ")}]` : name;

/** A notebook names a result by its source, in which an index would bind to the last operand alone. */
const hasOperator = (source: string): boolean =>
  /[^\p{L}\p{N}_.)\]]/u.test(source.replace(/\(.*?\)|\[.*?\]/g, ""));

export const extent = (shape: number[], axis: number | null): number => (axis === null ? 1 : shape[axis]);

export const coordinate = (position: number[], axis: number | null): number =>
  axis === null ? 0 : position[axis];

export function movedTo(view: Viewpoint, row: number, column: number): Viewpoint {
  const position = view.position.map((at, axis) =>
    axis === view.rowAxis ? row : axis === view.columnAxis ? column : at,
  );
  return { ...view, position };
}

/** The last two axes, as TensorFlow prints them, but for a single channel, which would leave one column. */
export function firstViewpoint(shape: number[]): Viewpoint {
  const position = shape.map(() => 0);
  const last = shape.length - (shape.length > 2 && shape.at(-1) === 1 ? 2 : 1);
  if (last < 0) return { rowAxis: null, columnAxis: null, position };
  if (last > 0) return { rowAxis: last - 1, columnAxis: last, position };
  return shape[0] > LONGEST_VECTOR_IN_A_ROW
    ? { rowAxis: 0, columnAxis: null, position }
    : { rowAxis: null, columnAxis: 0, position };
}

export interface ImageLayout {
  frames: number | null;
  height: number;
  width: number;
  channels: number;
}

export function imageLayout(shape: number[]): ImageLayout | null {
  if (shape.length === 2) return { frames: null, height: shape[0], width: shape[1], channels: 1 };
  const [height, width, channels] = shape.slice(-3);
  if (shape.length < 3 || shape.length > 4 || ![1, 3, 4].includes(channels)) return null;
  return { frames: shape.length === 4 ? shape[0] : null, height, width, channels };
}

/** Null for strings and resources, whose elements have no fixed size. */
export function elementBytes(dtype: string): number | null {
  return dtype === "bool" ? 1 : Number(dtype.match(/\d+$/)?.[0]) / 8 || null;
}

export const isInteger = (dtype: string): boolean => Object.hasOwn(INTEGER_RANGES, dtype);
export const isComplex = (dtype: string): boolean => dtype.startsWith("complex");
export const isNumeric = (dtype: string): boolean => elementBytes(dtype) !== null;

export const EXPONENT_BITS: Record<string, number | undefined> = {
  float16: 5,
  bfloat16: 8,
  float32: 8,
  float64: 11,
};

export const integerRange = (dtype: string): [min: bigint, max: bigint] => INTEGER_RANGES[dtype];
