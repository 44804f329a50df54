import * as tf from "@tensorflow/tfjs-core";
import core from "../tfjs-wasm.js";
import { general } from "./tfjs.js";

// It has no kernel for the gradient of a 2-D filter, and so cannot train a convolution as it comes. For the rows that
// train, its own 3-D kernel stands in.
tf.registerKernel({
  kernelName: tf.Conv2DBackpropFilter,
  backendName: "wasm",
  kernelFunc({ inputs, backend, attrs: { strides, pad, filterShape } }) {
    const deep = ({ shape: [batch, ...rest], dataId, dtype }) => ({
      dataId,
      dtype,
      shape: [batch, 1, ...rest],
    });
    const result = tf.getKernel(tf.Conv3DBackpropFilterV2, "wasm").kernelFunc({
      inputs: { x: deep(inputs.x), dy: deep(inputs.dy) },
      backend,
      attrs: { strides: [1, strides, strides], pad, filterShape: [1, ...filterShape] },
    });
    return { ...result, shape: filterShape };
  },
});

export default { ...core, ...general, lacks: [...general.lacks, "conv and filter gradient"] };
