/// <reference lib="esnext.disposable" preserve="true" />
export { compat } from "./compat.js";
export * from "./constants.js";
export * from "./generated/api.js";
export { dispose, keep, type Memory, memory, tidy } from "./memory.js";
export { ready } from "./ready.js";
export type * from "./types.js";
export type { DType } from "./wire/dtypes.js";
export { errors, type Fault, type Operand, type PartialShape, TensorpadError } from "./wire/errors.js";
export { Complex } from "./wire/values.js";
