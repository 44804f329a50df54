/// <reference lib="esnext.disposable" preserve="true" />
export * from "./constants.js";
export { customGradient } from "./custom-gradient.js";
export type { Carrying, DTypeOf, ElementOf } from "./dtyped.js";
export type { Bytes, Named } from "./files.js";
export * from "./generated/api.js";
export { dispose, keep, type Memory, memory, tidy } from "./memory.js";
export type { Pixels } from "./pixels.js";
export { ready } from "./ready.js";
export { cond, type WhileLoopOptions, whileLoop } from "./training/control-flow.js";
export { type FunctionOptions, type TracedFunction, traced as function } from "./training/function.js";
export { valueAndGrad } from "./training/gradients.js";
export * as optimizers from "./training/optimizers.js";
export type * from "./types.js";
export { Complex } from "./wire/complex.js";
export { DType, type TypedArray } from "./wire/dtypes.js";
export { errors, type Fault, type Operand, TensorpadError } from "./wire/errors.js";
export type { PartialShape } from "./wire/shape.js";
