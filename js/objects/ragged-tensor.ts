import { bind } from "../bind.js";
import type { RaggedTensor, Tensor } from "../generated/classes.js";
import type { Index, Nested, TensorElement } from "../types.js";
import { errors } from "../wire/errors.js";
import type { PartialShape } from "../wire/shape.js";
import { CoreObject } from "./core-object.js";
import { indexTuple } from "./tensor.js";

const index = bind("core.index");

/** Reads a part of a ragged tensor, and frees the handle that reading it made. */
function read<T>(part: Tensor | RaggedTensor, form: "toArray" | "toJSON"): T[] {
  try {
    return (part as Record<typeof form, () => unknown>)[form]() as T[];
  } finally {
    part.dispose();
  }
}

function rowsOf<T>(ragged: RaggedTensorBase, form: "toArray" | "toJSON"): T[][] {
  const splits = read<number | bigint>(ragged.rowSplits, "toArray").map(Number);
  const values = read<T>(ragged.values, form);
  return splits.slice(1).map((limit, row) => values.slice(splits[row], limit));
}

/** What ragged tensors have in JavaScript, beside TensorFlow's members. */
export abstract class RaggedTensorBase extends CoreObject {
  abstract readonly shape: PartialShape;
  abstract readonly values: Tensor | RaggedTensor;
  abstract readonly rowSplits: Tensor;

  /** The rows as nested arrays of numbers, BigInts, booleans, strings or `Complex` numbers. */
  toArray<T extends Nested<TensorElement> = Nested<TensorElement>>(): T[][] {
    return rowsOf(this, "toArray");
  }

  /** TensorFlow's name for `toArray()`. */
  toList<T extends Nested<TensorElement> = Nested<TensorElement>>(): T[][] {
    return this.toArray<T>();
  }

  /** The rows, with elements as a tensor's `toJSON()` gives them. */
  toJSON(): Nested<Exclude<TensorElement, bigint>>[][] {
    return rowsOf(this, "toJSON");
  }

  /** Python's square brackets: `rows.at(":", ":2")` is `rows[:, :2]`. */
  at(...indices: Index[]): Tensor | RaggedTensor {
    return index([this, indexTuple(indices)]) as Tensor | RaggedTensor;
  }

  /** The rows. */
  *[Symbol.iterator](): IterableIterator<Tensor | RaggedTensor> {
    const count = this.shape?.[0];
    if (typeof count !== "number")
      throw new errors.TypeError("Cannot iterate without a known number of rows.");
    for (let row = 0; row < count; row++) yield this.at(row);
  }
}
