// Shared by the two TensorFlow.js backends.
import * as tf from "@tensorflow/tfjs-core";

export async function adapter(backend) {
  tf.enableProdMode();
  if (!(await tf.setBackend(backend))) throw new Error(`tfjs backend ${backend} did not start`);
  return {
    lacks: ["cast f32>f16"],
    tensor: (data, shape) => tf.tensor(data, shape, data instanceof Int32Array ? "int32" : "float32"),
    read: (x) => x.dataSync(),
    dispose: (x) => x.dispose(),
    fill: (shape, value) => tf.fill(shape, value, "float32"),
    cast: tf.cast,
    add: tf.add,
    exp: tf.exp,
    tanh: tf.tanh,
    sum: tf.sum,
    max: tf.max,
    argmax: tf.argMax,
    transpose: tf.transpose,
    matmul: tf.matMul,
    reshape: tf.reshape,
    uniform: (shape, seed) => tf.randomUniform(shape, 0, 1, "float32", seed),
    normal: (shape, seed) => tf.randomNormal(shape, 0, 1, "float32", seed),
    variable: (x) => tf.variable(x),
    value: (v) => v,
    assignAdd(v, y) {
      // no in-place add
      const sum = tf.add(v, y);
      v.assign(sum);
      sum.dispose();
    },
  };
}
