import "../plain-simd.js";

export default (await import("./tensorpad.js")).default;
