import core from "../tfjs-wasm.js";
import { general } from "./tfjs.js";

export default { ...core, ...general };
