// The transport to the core, for the page's workers and the build. It is no part of the public package.
//
//   await instantiate(wasmBytes);
//   const x = call("constant", new Source("[[1, 2]]"), new Keywords({ dtype: "int64" })) as Handle;
//   const { dtype, shape, data } = call("core.read", x) as HostArray;
//   x.release();
export { Complex } from "./complex.js";
export type { DType, TypedArray } from "./dtypes.js";
export { type ErrorDetails, errors, type Fault, TensorpadError } from "./errors.js";
export { Handle } from "./handle.js";
export { inboxFor } from "./inbox.js";
export type { Core } from "./instance.js";
export { call } from "./invoke.js";
export type { PartialShape } from "./shape.js";
export { instantiate } from "./start.js";
export { describe, type Parameter, type TableEntry } from "./table.js";
export { camelCase, HostArray, Keywords, Source, Tuple } from "./values.js";
