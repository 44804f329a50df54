// A call with a name takes the general way, so it says what the shortcut must give.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

function outcome(call) {
  try {
    return String(call());
  } catch (error) {
    return [error.name, error.message, error.fault];
  }
}

function assertSameBothWays(name, ...args) {
  const general = outcome(() => tf[name](...args, { name: "general" }));
  assert.deepEqual(
    outcome(() => tf[name](...args)),
    general,
  );
}

test("arithmetic on two tensors is the same by the shortcut", () => {
  const tensors = [
    tf.range(6),
    tf.ones([2, 3]),
    tf.constant([1, 2, 3]),
    tf.ones([2]),
    tf.fill([3, 3], 2),
    tf.ones([3, 3], "bfloat16"),
    tf.ones([2, 3, 3]),
    tf.constant("a"),
    tf.constant(true),
  ];
  for (const name of ["add", "subtract", "multiply", "matmul"]) {
    for (const x of tensors) for (const y of tensors) assertSameBothWays(name, x, y);
  }
});

test("reshape is the same by the shortcut", () => {
  const shapes = [
    [3, 2],
    [-1, 2],
    [],
    [4, -1],
    [-1, -1],
    [0, -1],
    [-2],
    [1.5, 4],
    [2 ** 31, 0],
    [[6]],
    [6n],
    Array(255).fill(1),
  ];
  for (const x of [tf.range(6), tf.constant("a"), tf.zeros([0, 3])]) {
    for (const shape of shapes) assertSameBothWays("reshape", x, shape);
  }
});

test("shortcuts respect tapes, graphs and disposal", () => {
  const x = tf.constant([2, 3]);
  const tape = new tf.GradientTape();
  const y = tape.record(() => {
    tape.watch(x);
    return tf.reshape(tf.multiply(x, x), [2, 1]);
  });
  assertTensor(tape.gradient(y, x), "float32", [4, 6]);

  new tf.Graph().asDefault(() => {
    assertSameBothWays("reshape", x, [1, 2]);
    assertSameBothWays("multiply", x, x);
  });

  x.dispose();
  assertRefused(() => tf.reshape(x, [2]), "FailedPreconditionError", /disposed/);
  assertRefused(() => tf.add(y, x), "FailedPreconditionError", /disposed/);
});
