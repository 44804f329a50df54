import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

test("a variable changes, and what was read from it does not", () => {
  const v = new tf.Variable([1.5, 2.5], { name: "v", trainable: false });
  const earlier = tf.identity(v);
  assertTensor(v.assignAdd([1, 1]), "float32", [2.5, 3.5]);
  assertTensor(v, "float32", [2.5, 3.5]);
  assertTensor(earlier, "float32", [1.5, 2.5]);
  assert.deepEqual([v.name, v.trainable, v.shape], ["v:0", false, [2]]);
  assertRefused(() => v.assign([1, 2, 3]), "ValueError", /Shape mismatch/);
  assertTensor(v, "float32", [2.5, 3.5]);
});

test("the initial value may be a function, and the constraint is kept", () => {
  const constraint = (value) => tf.abs(value);
  assertTensor(new tf.Variable(() => tf.ones([1])), "float32", [1]);
  const v = new tf.Variable({ initialValue: () => -2, constraint });
  assertTensor(v, "float32", -2);
  assert.equal(v.constraint, constraint);
  assertRefused(() => new tf.Variable(1, { constraint: 3 }), "ValueError", /callable/);
});

test("a variable can be subclassed", () => {
  class Counter extends tf.Variable {
    count() {
      this.assignAdd(1);
    }
  }
  const counter = new Counter(0, { dtype: "int32" });
  counter.count();
  assertTensor(counter, "int32", 1);
});

test("assignAt() assigns to a slice", () => {
  const v = new tf.Variable(tf.zeros([2, 3]));
  v.assignAt([0, "1:"], [1, 2]);
  v.assignAt(1, [3, 4, 5]);
  assertTensor(v, "float32", [
    [0, 1, 2],
    [3, 4, 5],
  ]);
});

test("a tape gives gradients in the structure of its sources", () => {
  const [w, unused] = [new tf.Variable(3), new tf.Variable(1)];
  const tape = new tf.GradientTape({ persistent: true });
  const y = tape.record(() => tf.multiply(w, w));
  const gradients = tape.gradient(y, { w, rest: [unused] });
  assertTensor(gradients.w, "float32", 6);
  assert.deepEqual(gradients.rest, [null]);
  assertTensor(tape.gradient(y, unused, { unconnectedGradients: "zero" }), "float32", 0);
  assert.equal(tape.watchedVariables()[0], w);
});

test("tapes nest, and stop recording when their block throws", () => {
  const x = new tf.Variable(2);
  const [outer, inner] = [new tf.GradientTape(), new tf.GradientTape()];
  const slope = outer.record(() =>
    inner.gradient(
      inner.record(() => tf.pow(x, 3)),
      x,
    ),
  );
  assertTensor(outer.gradient(slope, x), "float32", 12);

  const tape = new tf.GradientTape();
  assert.throws(() => tape.record(() => assert.fail("mine")), /mine/);
  assert.equal(tape.gradient(tf.square(x), x), null);
});
