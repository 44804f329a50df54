import { getThreadsCount, setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import { env } from "@tensorflow/tfjs-core";
import { adapter } from "./tfjs.js";

setWasmPaths("/tfjs/");
const lib = await adapter("wasm");
export default { ...lib, info: `simd=${env().get("WASM_HAS_SIMD_SUPPORT")} threads=${getThreadsCount()}` };
