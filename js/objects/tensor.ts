import { bind } from "../bind.js";
import type { CARRIED, Carrying, FlatData, Item, Items, Mark, Stored } from "../dtyped.js";
import type { Tensor } from "../generated/classes.js";
import type { Data, Index, Nested, TensorElement } from "../types.js";
import type { DType } from "../wire/dtypes.js";
import { errors } from "../wire/errors.js";
import { call, reading } from "../wire/invoke.js";
import { sizeOf } from "../wire/shape.js";
import { type HostArray, Subscript, Tuple } from "../wire/values.js";
import { CoreObject } from "./core-object.js";
import { checkFitsInArrays, elementReader, flatData, nestedElements } from "./elements.js";

const index = bind("core.index");
const read = (tensor: TensorBase): HostArray => call("core.read", tensor) as HostArray;

const slicesIn = (text: string): Subscript[] => text.split(",").map((slice) => new Subscript(slice));

/** @internal */
export function indexTuple(indices: readonly unknown[]): Tuple {
  return new Tuple(
    reading(() => indices.flatMap((part) => (typeof part === "string" ? slicesIn(part) : [part]))),
  );
}

/** What tensors and variables have in JavaScript, beside TensorFlow's members. */
export abstract class TensorBase<Carried extends DType = DType> extends CoreObject {
  declare readonly [CARRIED]: Mark<Carried>;

  /** The length of each axis. In a graph an unknown length is null, and so is a shape of unknown rank. */
  abstract readonly shape: number[];
  abstract readonly dtype: DType;

  /** The number of axes. In a graph, null when it is unknown. */
  get rank(): number {
    return this.shape?.length ?? null;
  }

  /** The number of elements. In a graph, null when it is unknown. */
  get size(): number {
    const shape: (number | null)[] | null = this.shape;
    return (!shape || shape.includes(null) ? null : sizeOf(shape as number[])) as number;
  }

  /** A flat copy of the elements: float32 for the half types, complex parts interleaved, bytes for strings. */
  data<T extends Stored = never, D extends DType = DType>(this: Carrying<D>): FlatData<D, T>;
  data<D extends DType>(): Data<D>;
  data(): unknown {
    return flatData(read(this));
  }

  /** The elements as nested arrays of numbers, BigInts, booleans, strings or `Complex` numbers. */
  toArray<T extends Nested<TensorElement> = never, D extends DType = DType>(this: Carrying<D>): Items<D, T>;
  toArray(): unknown {
    checkFitsInArrays(this.shape ?? []);
    return nestedElements(read(this));
  }

  /** The only element. That of an int64 or uint64 tensor, such as the result of `argmax`, is a BigInt. */
  item<T extends TensorElement = never, D extends DType = DType>(this: Carrying<D>): Item<D, T>;
  item(): unknown {
    const { size } = this;
    if (size === 1 || size === null) return elementReader(read(this))(0);
    throw new errors.ValueError(`item() needs exactly one element, but the shape is [${this.shape}].`, {
      hint: "Use toArray() or data().",
    });
  }

  /** Python's square brackets: `x.at(0, "1:3", null)` is `x[0, 1:3, None]`. */
  at<D extends DType = DType>(this: Carrying<D>, ...indices: Index[]): Tensor<D>;
  at(...indices: Index[]): Tensor {
    return index([this, indexTuple(indices)]) as Tensor;
  }

  /** The slices along the first axis. */
  *[Symbol.iterator](): IterableIterator<Tensor<Carried>> {
    const length = this.shape?.[0];
    if (typeof length !== "number")
      throw new errors.TypeError("Cannot iterate without a known first dimension.");
    for (let position = 0; position < length; position++) yield this.at(position);
  }

  /** Lets a scalar serve as a number: `loss < 0.1`, `total += loss`, `Number(loss)`. */
  [Symbol.toPrimitive](hint: string): number | string {
    // `+` does not say whether it adds or joins text.
    const adds =
      hint === "default" && this.rank === 0 && /int|float/.test(this.dtype) && call("executing_eagerly");
    return hint === "number" || adds ? Number(this.item()) : this.toString();
  }

  /** `toArray()`, but JSON has no BigInt: a 64-bit integer is a number where that is exact, and else its digits. */
  toJSON(): Nested<Exclude<TensorElement, bigint>> {
    const elements = this.toArray();
    return (/int64/.test(this.dtype) ? withoutBigInts(elements) : elements) as number;
  }
}

function withoutBigInts(nest: unknown): unknown {
  if (Array.isArray(nest)) return nest.map(withoutBigInts);
  return Number.isSafeInteger(Number(nest)) ? Number(nest) : String(nest);
}
