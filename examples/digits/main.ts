// Trains a classifier of handwritten digits in a worker, saves its weights, and tests what was saved.
import { on } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import * as tf from "tensorpad";
import { readDigits } from "./mnist.js";
import { accuracy, createWeights } from "./model.js";
import type { Job, Report } from "./worker.js";

const [source, file = "digits.safetensors", epochs = "2"] = process.argv.slice(2);
if (!source || !/^\d+$/.test(epochs)) {
  console.error("Usage: main.js FOLDER_OR_ADDRESS_OF_MNIST [WEIGHTS.safetensors] [EPOCHS]");
  process.exit(2);
}

await tf.ready();
const { images, labels } = await readDigits(source, "t10k");

const job: Job = { source, epochs: Number(epochs) };
const worker = new Worker(new URL("./worker.js", import.meta.url), { workerData: job });
for await (const [message] of on(worker, "message")) {
  const report: Report = message;
  if ("weights" in report) {
    await writeFile(file, report.weights);
    break;
  }
  console.log(`epoch ${report.epoch}: loss ${report.loss.toFixed(4)}`);
}

const saved = tf.io.decodeSafetensors(await readFile(file));
const weights = createWeights();
for (const [name, variable] of Object.entries(weights)) variable.assign(saved[name]);
console.log(`${file} gets ${(100 * accuracy(weights, images, labels)).toFixed(1)}% of the test images right`);
