import * as tf from "tensorpad";

export { default } from "./tensorpad.js";

await tf.ready({ relaxedSimd: false });
