// It has a process to itself, since the core's memory never shrinks, and so shows the most that it ever held.
import assert from "node:assert/strict";
import { test } from "node:test";
import { tf } from "../helpers.js";

const BYTES = 160 * 2 ** 20;

test("a step needs room for the variable, its slot and its gradient, and for no copy of them", () => {
  const before = process.memoryUsage().external;
  const w = tf.tidy(() => new tf.Variable(tf.zeros([BYTES / 4])));
  const optimizer = new tf.optimizers.SGD(1, { momentum: 0.5 });
  const step = () => optimizer.minimize(() => w.reduceSum());
  for (const run of [step, step, tf.function(step)]) run();
  assert.equal(w.at(-1).item(), -1 - 1.5 - 1.75);
  const copies = (process.memoryUsage().external - before) / BYTES;
  assert.ok(copies >= 3 && copies < 4, `the memory grew by ${copies} times the variable`);
});
