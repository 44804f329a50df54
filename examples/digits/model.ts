// A small convolutional network. Nothing here needs Node.
import * as tf from "tensorpad";

export function createWeights() {
  const kernel = (...shape: number[]) => {
    const inputs = shape.slice(0, -1).reduce((size, length) => size * length);
    return new tf.Variable(tf.random.normal(shape, { stddev: Math.sqrt(2 / inputs) }));
  };
  const bias = (length: number) => new tf.Variable(tf.zeros([length]));
  return tf.tidy(() => ({
    kernel1: kernel(3, 3, 1, 16),
    bias1: bias(16),
    kernel2: kernel(3, 3, 16, 32),
    bias2: bias(32),
    kernel3: kernel(5 * 5 * 32, 10),
    bias3: bias(10),
  }));
}

export type Weights = ReturnType<typeof createWeights>;

/** A score for each of the ten digits, given uint8 images of shape [count, 28, 28]. */
export function logits(weights: Weights, images: tf.Tensor): tf.Tensor {
  const stage = (x: tf.Tensor, kernel: tf.Variable, bias: tf.Variable) =>
    x.conv2d(kernel, 1, "VALID").add(bias).relu().maxPool2d(2, 2, "VALID");
  const pixels = images.cast("float32").divide(255).expandDims(-1);
  const features = stage(stage(pixels, weights.kernel1, weights.bias1), weights.kernel2, weights.bias2);
  return features
    .reshape([-1, 5 * 5 * 32])
    .matmul(weights.kernel3)
    .add(weights.bias3);
}

/** The share of the images that it gets right. Batches keep the memory small. */
export function accuracy(weights: Weights, images: tf.Tensor, labels: tf.Tensor): number {
  const [count] = labels.shape;
  let right = 0;
  for (let start = 0; start < count; start += 500) {
    const rows = `${start}:${start + 500}`;
    right += tf.tidy(() => {
      const guesses = logits(weights, images.at(rows)).argmax(1, { outputType: "int32" });
      return guesses.equal(labels.at(rows)).cast("float32").reduceSum().item();
    });
  }
  return right / count;
}
