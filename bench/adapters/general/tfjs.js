// Shared by the two TensorFlow.js back ends.
import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/register_all_gradients";

/** With the fused ops that its own layers use. */
function logits(x, [kernel, bias, ...rest]) {
  if (kernel.rank === 4) {
    const y = tf.fused.conv2d({ x, filter: kernel, strides: 1, pad: "valid", bias, activation: "relu" });
    return logits(tf.maxPool(y, 2, 2, "valid"), rest);
  }
  const activation = rest.length > 0 ? "relu" : "linear";
  const y = tf.fused.matMul({ a: tf.reshape(x, [x.shape[0], -1]), b: kernel, bias, activation });
  return rest.length > 0 ? logits(y, rest) : y;
}

export const general = {
  // It has neither float64 nor uint8.
  lacks: ["float64 add", "float64 exp", "float64 sum", "float64 matmul 256", "uint8 add", "cast u8>f32"],
  subtract: tf.sub,
  log: tf.log,
  log1p: tf.log1p,
  expm1: tf.expm1,
  pow: tf.pow,
  sigmoid: tf.sigmoid,
  softplus: tf.softplus,
  sin: tf.sin,
  atan: tf.atan,
  permute: tf.transpose,
  softmax: tf.softmax,
  concat: tf.concat,
  gather: tf.gather,
  resize: (x, size, method) =>
    (method === "nearest" ? tf.image.resizeNearestNeighbor : tf.image.resizeBilinear)(x, size, false, true),
  // It has no sort but topk, which is descending.
  sort: (x) => tf.tidy(() => tf.reverse(tf.topk(x, x.size).values)),
  fromNested: (rows) => tf.tensor(rows),
  toNested: (x) => x.arraySync(),
  copyOut(x) {
    const data = x.dataSync();
    // The CPU back end hands out its own storage.
    return tf.getBackend() === "cpu" ? data.slice() : data;
  },
  conv: tf.conv2d,
  convTranspose: tf.conv2dTranspose,
  depthwise: tf.depthwiseConv2d,
  maxPool: tf.maxPool,
  avgPool: tf.avgPool,
  pullBack: (f, x, grad) => tf.grad(f)(x, grad),
  descend: (x, labels, w1, w2) =>
    tf.tidy(() => {
      const loss = (w1, w2) => {
        const logs = tf.logSoftmax(tf.matMul(tf.relu(tf.matMul(x, w1)), w2));
        return tf.neg(tf.mean(tf.sum(tf.mul(labels, logs), 1)));
      };
      const [g1, g2] = tf.grads(loss)([w1, w2]);
      tf.sub(w2, g2);
      return tf.sub(w1, g1);
    }),
  trainer({ rate, beta1, beta2, epsilon }, images, labels, ...initial) {
    const weights = initial.map((value) => tf.variable(value));
    // It adds epsilon after the correction for the first steps, where Keras adds it before.
    const optimizer = tf.train.adam(rate, beta1, beta2, epsilon / Math.sqrt(1 - beta2));
    const loss = () => tf.losses.softmaxCrossEntropy(labels, logits(images, weights));
    return { step: () => optimizer.minimize(loss, true, weights), state: () => [...weights, optimizer] };
  },
};
