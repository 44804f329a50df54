import type { PartialShapeLike } from "../types.js";
import { call } from "../wire/invoke.js";
import { type PartialShape, Shape } from "../wire/shape.js";

/** A tensor's `shape` is a plain array. This class has TensorFlow's ways to compare and merge such shapes. */
export class TensorShapeBase extends Shape {
  constructor(dims: PartialShapeLike) {
    // Merging with an unknown shape changes nothing, and has the core read and check the dimensions.
    super(call("TensorShape.merge_with", new Shape(null), dims) as PartialShape);
  }

  /** What Python's `print` shows. */
  override toString(): string {
    return call("core.str", this) as string;
  }
}
