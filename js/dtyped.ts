// How a tensor's type carries its dtype, and what reading the tensor then gives.
import type { Data, Nested, NumberDType, TensorElement } from "./types.js";
import type { Complex } from "./wire/complex.js";
import type { DType, TypedArray } from "./wire/dtypes.js";

/** A key that exists only in the types. */
export declare const CARRIED: unique symbol;

/**
 * Any of these can be assigned to any other, so a variable that held one tensor takes the next. But since the marks
 * are optional, none is a subtype of another dtype's, and an array of several tensors does not pass for one of them.
 */
export interface Mark<D extends DType> {
  // `-?` makes the compiler compare the marks themselves, and not guess from `D`.
  readonly marks: { [_ in D as "isNot"]-?: { [Other in Exclude<DType, D> | "untyped"]?: true } };
}

export interface Carrying<D extends DType> {
  readonly [CARRIED]: Mark<D>;
}

type Wide = "int64" | "uint64";

/** The dtype of values that are given without one. Plain numbers tell none, since their use decides it. */
export type DTypeOf<Value> = unknown extends Value
  ? DType
  : Value extends Carrying<infer D>
    ? D
    : [Value] extends [Nested<number>]
      ? DType
      : [Value] extends [Nested<bigint | BigInt64Array>]
        ? "int64"
        : [Value] extends [Nested<BigUint64Array>]
          ? "uint64"
          : [Value] extends [Nested<boolean>]
            ? "bool"
            : [Value] extends [Nested<string>]
              ? "string"
              : [Value] extends [Nested<Complex>]
                ? "complex128"
                : DType;

/** One element of a dtype, as `item()` and `toArray()` give it. */
export type ElementOf<D extends DType> = D extends Wide
  ? bigint
  : D extends "bool"
    ? boolean
    : D extends "string"
      ? string
      : D extends "complex64" | "complex128"
        ? Complex
        : number;

/** What the caller wants, if the place where the result goes says so. */
type Wanted<T, Otherwise> = [T] extends [never] ? Otherwise : T;

// A BigInt passes for a number in too many places, so a 64-bit integer is never read as what is merely wanted.

export type Item<D extends DType, T> = DType extends D
  ? Wanted<T, number>
  : [D] extends [Wide]
    ? bigint
    : Wanted<T, ElementOf<D>>;

export type Items<D extends DType, T> = DType extends D
  ? Wanted<T, Nested<TensorElement>>
  : [D] extends [Wide]
    ? [T] extends [Nested<bigint>]
      ? Wanted<T, Nested<bigint>>
      : Nested<bigint>
    : Wanted<T, Nested<ElementOf<D>>>;

export type Stored = TypedArray | Uint8Array[];

/** Where the result may be of many types, as in a typed array's constructor, `T` is all of `Stored`. */
type WantedData<T, Otherwise> = Stored extends T ? Otherwise : Wanted<T, Otherwise>;

export type FlatData<D extends DType, T> = DType extends D
  ? WantedData<T, Data<NumberDType>>
  : [D] extends [Wide]
    ? Data<D>
    : WantedData<T, Data<D>>;
