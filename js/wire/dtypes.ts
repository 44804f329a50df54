/** The name of a dtype. */
export type DType =
  | "float16"
  | "bfloat16"
  | "float32"
  | "float64"
  | "int8"
  | "int16"
  | "int32"
  | "int64"
  | "uint8"
  | "uint16"
  | "uint32"
  | "uint64"
  | "complex64"
  | "complex128"
  | "bool"
  | "string"
  | "qint8"
  | "qint16"
  | "qint32"
  | "quint8"
  | "quint16"
  | "resource";

/** @internal TensorFlow's number for each dtype, and the typed array that its stored elements cross in. */
export const DTYPES = {
  float32: [1, Float32Array],
  float64: [2, Float64Array],
  int32: [3, Int32Array],
  uint8: [4, Uint8Array],
  int16: [5, Int16Array],
  int8: [6, Int8Array],
  string: [7, Uint8Array],
  complex64: [8, Float32Array],
  int64: [9, BigInt64Array],
  bool: [10, Uint8Array],
  qint8: [11, Int8Array],
  quint8: [12, Uint8Array],
  qint32: [13, Int32Array],
  bfloat16: [14, Uint16Array],
  qint16: [15, Int16Array],
  quint16: [16, Uint16Array],
  uint16: [17, Uint16Array],
  complex128: [18, Float64Array],
  float16: [19, Uint16Array],
  resource: [20, Uint8Array],
  uint32: [22, Uint32Array],
  uint64: [23, BigUint64Array],
} as const satisfies Record<DType, unknown>;

export type TypedArray =
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | BigUint64Array;

/** @internal Indexed by TensorFlow's number. */
export const DTYPE_NAMES: DType[] = [];
for (const [name, [number]] of Object.entries(DTYPES)) DTYPE_NAMES[number] = name as DType;

/** Each dtype under its own name, so `Object.values(tf.DType)` lists them. */
export const DType = Object.fromEntries(Object.keys(DTYPES).map((name) => [name, name])) as {
  readonly [Name in DType]: Name;
};

/** @internal Keyed by the class's name, which also tells an array from another realm. */
export const TYPED_ARRAY_DTYPES: Partial<Record<string, DType>> = {
  Float16Array: "float16",
  Float32Array: "float32",
  Float64Array: "float64",
  Int8Array: "int8",
  Int16Array: "int16",
  Int32Array: "int32",
  BigInt64Array: "int64",
  Uint8Array: "uint8",
  Uint8ClampedArray: "uint8",
  Uint16Array: "uint16",
  Uint32Array: "uint32",
  BigUint64Array: "uint64",
};

/** @internal */
export const isComplex = (dtype: DType): boolean => dtype === "complex64" || dtype === "complex128";
