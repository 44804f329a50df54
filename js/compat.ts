import { AUTO_REUSE } from "./constants.js";
import { compat as generated } from "./generated/api.js";

/** TensorFlow 1's names. Each is also at the top level, unless TensorFlow 2 has its own there. */
export const compat: { readonly v1: typeof generated.v1 & { readonly AUTO_REUSE: typeof AUTO_REUSE } } = {
  v1: { ...generated.v1, AUTO_REUSE },
};
