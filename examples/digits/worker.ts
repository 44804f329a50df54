// Trains the network off the main thread. A worker has a core of its own, so the weights go back as bytes.
import { parentPort, workerData } from "node:worker_threads";
import * as tf from "tensorpad";
import { readDigits } from "./mnist.js";
import { createWeights, logits } from "./model.js";

export interface Job {
  source: string;
  epochs: number;
}

export type Report = { epoch: number; loss: number } | { weights: Uint8Array };

const BATCH = 32;
const { source, epochs }: Job = workerData;
const report = (message: Report) => parentPort?.postMessage(message);

await tf.ready();
tf.random.setSeed(1);
const { images, labels } = await readDigits(source, "train");
const weights = createWeights();
const optimizer = new tf.optimizers.Adam(0.002);

const step = tf.function((rows: tf.Tensor) =>
  optimizer.minimize(() =>
    tf.nn
      .sparseSoftmaxCrossEntropyWithLogits(labels.gather(rows), logits(weights, images.gather(rows)))
      .reduceMean(),
  ),
);

const [count] = labels.shape;
for (let epoch = 1; epoch <= epochs; epoch++) {
  using order = tf.tidy(() => tf.random.shuffle(tf.range(count)));
  let total = 0;
  for (let start = 0; start < count; start += BATCH) {
    using rows = order.at(`${start}:${start + BATCH}`);
    using loss = step(rows);
    total += loss.item() * rows.size;
  }
  report({ epoch, loss: total / count });
  optimizer.learningRate *= 0.7;
}
report({ weights: tf.io.encodeSafetensors(weights) });
