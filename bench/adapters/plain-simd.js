import * as tf from "tensorpad";

// The first call decides, so the product's own adapter loads after it.
await tf.ready({ relaxedSimd: false });
export default (await import("./tensorpad.js")).default;
