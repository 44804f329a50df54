import * as tf from "tensorpad";
import core from "../tensorpad.js";

function logits(x, [kernel, bias, ...rest]) {
  if (kernel.rank === 4)
    return logits(tf.nn.maxPool2d(tf.nn.conv2d(x, kernel, 1, "VALID").add(bias).relu(), 2, 2, "VALID"), rest);
  const y = x.reshape([x.shape[0], -1]).matmul(kernel).add(bias);
  return rest.length > 0 ? logits(y.relu(), rest) : y;
}

export default {
  ...core,
  tensor: (data, shape) => tf.constant(data, { shape }),
  subtract: (a, b) => tf.subtract(a, b),
  log: tf.math.log,
  log1p: tf.math.log1p,
  expm1: tf.math.expm1,
  pow: tf.pow,
  sigmoid: tf.sigmoid,
  softplus: tf.nn.softplus,
  sin: tf.sin,
  atan: tf.atan,
  permute: (x, permutation) => tf.transpose(x, permutation),
  softmax: (x) => tf.nn.softmax(x),
  concat: (parts, axis) => tf.concat(parts, axis),
  gather: (x, indices) => tf.gather(x, indices),
  resize: tf.image.resize,
  sort: (x) => tf.sort(x),
  fromNested: (rows) => tf.constant(rows),
  toNested: (x) => x.toArray(),
  copyOut: (x) => x.data(),
  conv: (x, w, stride, padding) => tf.nn.conv2d(x, w, stride, padding.toUpperCase()),
  convTranspose: (x, w, shape, stride, padding) =>
    tf.nn.conv2dTranspose(x, w, shape, stride, padding.toUpperCase()),
  depthwise: (x, w, stride, padding) =>
    tf.nn.depthwiseConv2d(x, w, [1, stride, stride, 1], padding.toUpperCase()),
  maxPool: (x, size, stride, padding) => tf.nn.maxPool2d(x, size, stride, padding.toUpperCase()),
  avgPool: (x, size, stride, padding) => tf.nn.avgPool2d(x, size, stride, padding.toUpperCase()),
  pullBack: (f, x, grad) =>
    tf.tidy(() => {
      const tape = new tf.GradientTape();
      const y = tape.record(() => {
        tape.watch(x);
        return f(x);
      });
      return tape.gradient(y, x, grad);
    }),
  descend: (x, labels, w1, w2) =>
    tf.tidy(() => {
      const tape = new tf.GradientTape();
      const loss = tape.record(() => {
        tape.watch([w1, w2]);
        const logs = tf.nn.logSoftmax(tf.matmul(tf.nn.relu(tf.matmul(x, w1)), w2));
        return tf.negative(tf.reduceMean(tf.reduceSum(tf.multiply(labels, logs), 1)));
      });
      const [g1, g2] = tape.gradient(loss, [w1, w2]);
      tf.subtract(w2, g2);
      return tf.subtract(w1, g1);
    }),
  trainer({ rate, ...settings }, images, labels, ...initial) {
    const weights = initial.map((value) => new tf.Variable(value));
    const optimizer = new tf.optimizers.Adam(rate, settings);
    const loss = (x, labels) => tf.nn.softmaxCrossEntropyWithLogits(labels, logits(x, weights)).reduceMean();
    const step = tf.function((x, labels) => optimizer.minimize(() => loss(x, labels)));
    return { step: () => step(images, labels), state: () => [...weights, optimizer, step] };
  },
};
