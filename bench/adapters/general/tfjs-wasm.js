import core from "../tfjs-wasm.js";
import { general } from "./tfjs.js";

// It has no kernel for the gradient of a filter.
export default { ...core, ...general, lacks: [...general.lacks, "conv and filter gradient"] };
