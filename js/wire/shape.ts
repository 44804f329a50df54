/** Null stands for an unknown dimension, or for an unknown rank. */
export type PartialShape = (number | null)[] | null;

/** What crosses as a `TensorShape`. */
export class Shape {
  constructor(readonly dims: PartialShape) {}
}

/** @internal A dimension beyond 2^53 is a BigInt. */
export const sizeOf = (shape: readonly (number | bigint)[]): number =>
  shape.reduce<number>((product, length) => product * Number(length), 1);
