// The transport to the core, for the page's workers and the build. It is no part of the public package.
//
//   await instantiate(wasmBytes);
//   const x = call("constant", new Source("[[1, 2]]"), new Keywords({ dtype: "int64" })) as Handle;
//   const { dtype, shape, data } = call("core.read", x) as HostArray;
//   x.release();
export type { DType, TypedArray } from "./dtypes.js";
export { type ErrorDetails, errors, type Fault, type PartialShape, TensorpadError } from "./errors.js";
export { Handle } from "./handle.js";
export { type Core, instantiate } from "./instance.js";
export { call } from "./invoke.js";
export { describe, type Parameter, type TableEntry } from "./table.js";
export { Complex, camelCase, HostArray, Keywords, Source, Tuple } from "./values.js";
