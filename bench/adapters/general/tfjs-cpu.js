import core from "../tfjs-cpu.js";
import { general } from "./tfjs.js";

export default { ...core, ...general };
