import type {
  IndexedSlices,
  Operation,
  RaggedTensor,
  SparseTensor,
  Tensor,
  TensorShape,
  Variable,
} from "./generated/classes.js";
import type { Complex } from "./wire/complex.js";
import type { DType, TypedArray } from "./wire/dtypes.js";

/** A value, or arrays of it to any depth. */
export type Nested<T> = T | readonly Nested<T>[];

/** One element of a tensor, as `item()` and `toArray()` give it. */
export type TensorElement = number | bigint | boolean | string | Complex;

/** Anything that converts to a tensor. An ArrayBuffer is one string of bytes. */
export type TensorLike<D extends DType = DType> = Nested<
  Tensor<D> | Variable<D> | IndexedSlices | TensorElement | TypedArray | Uint8ClampedArray | ArrayBuffer
>;

export type Integer = number | bigint | Tensor | Variable;

/** One integer, or several. */
export type Integers = Integer | readonly Integer[] | TypedArray | TensorShape;

/** A shape in which null stands for an unknown dimension, or for an unknown rank. */
export type PartialShapeLike = readonly (Integer | null)[] | Integers | null;

/** An integer, Python's slices as text (`"1:3, ::-1"`, `"..."`), null for a new axis, indices or a mask. */
export type Index = Nested<number | bigint | boolean | Tensor | Variable | TypedArray> | string | null;

/** Values for a graph's tensors, which are given as they are or by name. */
export type Feeds =
  ReadonlyMap<Tensor | Variable | string, TensorLike> | Record<`${string}:${number}`, TensorLike>;

/** Leaves in any nest of arrays and plain objects. */
export type Structure<Leaf> = Leaf | readonly Structure<Leaf>[] | { readonly [key: string]: Structure<Leaf> };

/** What `S` must be to count as a structure. An interface has no index signature, so its fields are asked instead. */
export type StructureLike<S, Leaf> = Structure<Leaf> | Readonly<Record<keyof S, Structure<Leaf>>>;

/** A structure like `From`, with other leaves. What stands for a ragged tensor is ragged too. */
export type MapStructure<From, Leaf> = From extends { dispose(): void } | string
  ? From extends RaggedTensor
    ? RaggedTensor | Extract<Leaf, null>
    : Leaf
  : { -readonly [Key in keyof From]: MapStructure<From[Key], Leaf> };

/** What a session gives for a structure of fetches. A composite comes as a plain object of its parts. */
export type Fetched<From> = From extends { dispose(): void } | string
  ? From extends Tensor<infer D>
    ? Tensor<D>
    : From extends Operation
      ? null
      : From extends IndexedSlices
        ? { values: Tensor; indices: Tensor; denseShape: Tensor }
        : From extends SparseTensor
          ? { indices: Tensor<"int64">; values: Tensor; denseShape: Tensor<"int64"> }
          : From extends RaggedTensor
            ? FetchedRagged
            : Tensor
  : { -readonly [Key in keyof From]: Fetched<From[Key]> };

export interface FetchedRagged {
  values: Tensor | FetchedRagged;
  rowSplits: Tensor<"int32" | "int64">;
}

interface DataByDType {
  float64: Float64Array;
  complex128: Float64Array;
  int8: Int8Array;
  qint8: Int8Array;
  int16: Int16Array;
  qint16: Int16Array;
  int32: Int32Array;
  qint32: Int32Array;
  int64: BigInt64Array;
  bool: Uint8Array;
  uint8: Uint8Array;
  quint8: Uint8Array;
  uint16: Uint16Array;
  quint16: Uint16Array;
  uint32: Uint32Array;
  uint64: BigUint64Array;
  string: Uint8Array[];
}

/** What `data()` gives for a dtype. As a copy, it has an ArrayBuffer of its own, which `Blob` and others ask for. */
export type Data<D extends DType> = D extends DType
  ? ReturnType<(D extends keyof DataByDType ? DataByDType[D] : Float32Array)["slice"]>
  : never;

/** The dtypes whose `data()` holds plain numbers. */
export type NumberDType = Exclude<DType, "int64" | "uint64" | "string">;
