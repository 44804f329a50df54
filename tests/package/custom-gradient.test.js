import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

function slope(f, sources) {
  const tape = new tf.GradientTape();
  return tape.gradient(tape.record(f), sources);
}

const log1pexp = tf.customGradient((x) => {
  const e = tf.exp(x);
  return [tf.math.log1p(e), (dy) => tf.multiply(dy, tf.subtract(1, tf.divide(1, tf.add(1, e))))];
});

test("a custom gradient takes the place of the recorded one, on a tape and in a graph", () => {
  const x = new tf.Variable([100, 0]);
  assertTensor(
    slope(() => log1pexp(x), x),
    "float32",
    [1, 0.5],
  );
  new tf.Graph().asDefault(() => {
    const input = tf.constant(100);
    assertTensor(new tf.Session().run(tf.gradients(log1pexp(input), [input]))[0], "float32", 1);
  });
});

test("results may be a nest, and the variables that it reads get gradients too", () => {
  const [x, w] = [new tf.Variable(2), new tf.Variable(3)];
  const f = tf.customGradient((input) => [
    { product: tf.multiply(w, input), copy: input },
    (ofProduct, ofCopy, variables) => [tf.add(ofCopy, 10), variables.map(() => tf.multiply(ofProduct, 7))],
  ]);
  const gradients = slope(() => f(x).product, [x, w]);
  assert.deepEqual(
    gradients.map((gradient) => gradient.item()),
    [10, 7],
  );
});

test("a function that returns no gradient function is refused", () => {
  const x = tf.constant(1);
  assertRefused(
    () => tf.tidy(() => tf.customGradient((input) => input)(x)),
    "TypeError",
    /must return a pair/,
  );
  assertRefused(() => tf.customGradient(3), "TypeError", /takes a function/);
});
