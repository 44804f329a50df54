// The core calls JavaScript's functions in the midst of a call of its own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

const optimizer = new tf.train.GradientDescentOptimizer(0.25);

test("what a function throws comes out as it is, and the tape around it stops", () => {
  const w = new tf.Variable(4);
  for (const thrown of [new RangeError("mine"), "text", undefined, null]) {
    const before = tf.memory();
    function loss() {
      tf.square(w).dispose();
      throw thrown;
    }
    assert.throws(
      () => optimizer.minimize(() => optimizer.minimize(loss)),
      (caught) => caught === thrown,
    );
    // A tape that was still recording would hold this product.
    tf.square(w).dispose();
    assert.deepEqual(tf.memory(), before);
  }
  assertTensor(w, "float32", 4);
});

test("the outer call keeps its arguments while inner ones grow the inbox and the memory", () => {
  const initial = () => tf.tidy(() => tf.size([...new Array(300_000).fill("text")]).item());
  const variable = new tf.Variable(initial, { name: "counted", dtype: "int32" });
  assert.equal(variable.name, "counted:0");
  assertTensor(variable, "int32", 300_000);
});

test("endless recursion is an error, after which the core goes on", () => {
  const endless = () => new tf.Variable(endless);
  assertRefused(endless, "RuntimeError", /maximum recursion depth exceeded/);
  const nested = (depth) => (depth === 0 ? 7 : new tf.Variable(() => nested(depth - 1)));
  assertTensor(nested(64), "float32", 7);
});

test("a variable keeps its constraint, which must be a function", () => {
  const constraint = (value) => value;
  assert.equal(new tf.Variable(1, { constraint }).constraint, constraint);
  assert.equal(new tf.Variable(1).constraint, null);
  assertRefused(() => new tf.Variable(1, { constraint: 2 }), "ValueError", /None or a callable\.$/);
});

test("a function where none belongs is refused and not called", () => {
  assertRefused(() => tf.constant(assert.fail), "ValueError", /\[function fail\]/);
});
