import * as tf from "tensorpad";

await tf.ready();
export default {
  tensor: (data, shape) =>
    tf.constant(data, { shape, dtype: data instanceof Int32Array ? "int32" : "float32" }),
  read: (x) => x.data(),
  dispose: (x) => x.dispose(),
  fill: (shape, value) => tf.fill(shape, value),
  cast: (x, dtype) => tf.cast(x, dtype),
  add: (a, b) => tf.add(a, b),
  exp: (x) => tf.exp(x),
  tanh: (x) => tf.tanh(x),
  sum: (x, axis) => (axis === undefined ? tf.reduceSum(x) : tf.reduceSum(x, { axis })),
  max: (x) => tf.reduceMax(x),
  argmax: (x, axis) => tf.argmax(x, { axis }),
  transpose: (x) => tf.transpose(x),
  matmul: (a, b) => tf.matmul(a, b),
  reshape: (x, shape) => tf.reshape(x, shape),
  uniform: (shape, seed) => tf.random.uniform(shape, { seed }),
  normal: (shape, seed) => tf.random.normal(shape, { seed }),
  variable: (x) => new tf.Variable(x),
  value: (v) => v,
  assignAdd: (v, y) => {
    v.assignAdd(y);
  },
};
