import "../plain-simd.js";

export { default } from "./tensorpad.js";
