// The programs of record.py, which wrote TensorFlow's losses at every 50th step into losses.json.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { tf } from "../helpers.js";

const recorded = JSON.parse(readFileSync(new URL("losses.json", import.meta.url), "utf8"));

function assertTrains(variables, lossOf, rate, expected) {
  for (let step = 0; step <= 200; step++) {
    const loss = tf.tidy(() => {
      const tape = new tf.GradientTape();
      const loss = tape.record(lossOf);
      for (const [i, gradient] of tape.gradient(loss, variables).entries()) {
        variables[i].assignSub(tf.multiply(rate, gradient));
      }
      return loss.item();
    });
    if (step % 50 !== 0) continue;
    const target = expected[step / 50];
    assert.ok(
      Math.abs(loss - target) <= 1e-5 * target,
      `step ${step}: ${loss}, and TensorFlow has ${target}`,
    );
  }
}

const dense = (x, w, b) => tf.add(tf.matmul(x, w), b);
const squaredError = (actual, wanted) => tf.reduceMean(tf.square(tf.subtract(actual, wanted)));

test("linear regression", () => {
  tf.random.setSeed(1);
  const x = tf.random.normal([200]);
  const y = tf.add(tf.add(tf.multiply(3, x), 2), tf.random.normal([200], { stddev: 0.1 }));
  const [w, b] = [new tf.Variable(0), new tf.Variable(0)];
  assertTrains([w, b], () => squaredError(tf.add(tf.multiply(w, x), b), y), 0.02, recorded.linear_regression);
});

test("softmax regression", () => {
  tf.random.setSeed(2);
  const x = tf.random.normal([150, 4]);
  const labels = tf.oneHot(tf.argmax(tf.matmul(x, tf.random.normal([4, 3])), 1), 3);
  const [w, b] = [new tf.Variable(tf.zeros([4, 3])), new tf.Variable(tf.zeros([3]))];
  const likelihoods = () => tf.reduceSum(tf.multiply(labels, tf.nn.logSoftmax(dense(x, w, b))), 1);
  assertTrains([w, b], () => tf.negative(tf.reduceMean(likelihoods())), 0.5, recorded.softmax_regression);
});

test("a two-layer network", () => {
  tf.random.setSeed(3);
  const x = tf.random.uniform([128, 2], -1, 1);
  const y = tf.multiply(tf.sin(tf.multiply(3, x.at(":, :1"))), x.at(":, 1:"));
  const layer = (inputs, outputs) => [
    new tf.Variable(tf.random.normal([inputs, outputs], { stddev: 0.5 })),
    new tf.Variable(tf.zeros([outputs])),
  ];
  const [hidden, last] = [layer(2, 16), layer(16, 1)];
  const lossOf = () => squaredError(dense(tf.nn.relu(dense(x, ...hidden)), ...last), y);
  assertTrains([...hidden, ...last], lossOf, 0.1, recorded.two_layer_network);
});
