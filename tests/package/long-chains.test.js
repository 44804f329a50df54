import assert from "node:assert/strict";
import { test } from "node:test";
import { tf } from "./helpers.js";

/** Adds `step` to itself again and again, freeing each total once the next is made. */
function chain(step, length) {
  let total = tf.identity(step);
  for (let count = 1; count < length; count++) {
    const next = tf.add(total, step);
    total.dispose();
    total = next;
  }
  return total;
}

test("a tape of a million steps gives its gradient, and is freed by that", () => {
  const x = tf.constant(1);
  const before = tf.memory().bytes;
  const tape = new tf.GradientTape();
  const total = tape.record(() => {
    tape.watch(x);
    return chain(x, 1_000_000);
  });
  assert.ok(tf.memory().bytes > before + 1_000_000);

  const gradient = tape.gradient(total, x);
  assert.equal(gradient.item(), 1_000_000);
  assert.ok(tf.memory().bytes < before + 1000);
});

test("a graph of 200,000 nodes runs, and is dropped without recursion", () => {
  const graph = new tf.Graph();
  graph.asDefault(() => {
    const total = chain(tf.constant(1), 200_000);
    new tf.Session().use(() => assert.equal(total.eval().item(), 200_000));
    total.dispose();
  });
  graph.dispose();
  assert.equal(tf.add(1, 2).item(), 3);
});

test("each of 3,000 joined tensors gets its own part of the gradient", () => {
  const parts = Array.from({ length: 3000 }, () => new tf.Variable([[1, 1]]));
  const weights = tf.range(6000, { dtype: "float32" });
  const tape = new tf.GradientTape();
  const total = tape.record(() => tf.multiply(tf.concat(parts, -1), weights));
  const gradients = tape.gradient(total, parts).flatMap((gradient) => gradient.toArray()[0]);
  assert.deepEqual(gradients, weights.toArray());
});
