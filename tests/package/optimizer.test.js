import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

const optimizer = new tf.train.GradientDescentOptimizer(0.25);
const atLeastThree = (value) => tf.maximum(value, 3);

test("minimize takes a function, and steps the variables that it reads or is given", () => {
  const [a, b, step] = [new tf.Variable(4), new tf.Variable(2), new tf.Variable(0n)];
  const loss = () => tf.multiply(a, b);
  optimizer.minimize(loss);
  assert.deepEqual([a, b].map(Number), [3.5, 1]);
  optimizer.minimize(loss, step, { varList: [a] });
  assert.deepEqual([a, b, step].map(Number), [3.25, 1, 1]);
  const [[gradient, variable]] = optimizer.computeGradients(loss, [b], { gradLoss: 2 });
  assertTensor(gradient, "float32", 6.5);
  assert.equal(variable, b);
});

test("a step leaves only what the loss made", () => {
  const w = new tf.Variable(4);
  const { tensors } = tf.memory();
  optimizer.minimize(() => tf.square(w));
  assert.equal(tf.memory().tensors, tensors + 1);
  assertRefused(() => optimizer.minimize(() => w, { varlist: [w] }), "TypeError", /'varlist'/);
});

test("a variable's constraint follows each step, eagerly and in a graph", () => {
  const eager = new tf.Variable(4, { constraint: atLeastThree });
  optimizer.minimize(() => tf.square(eager));
  assertTensor(eager, "float32", 3);

  new tf.Graph().asDefault(() => {
    const w = new tf.Variable(8, { constraint: atLeastThree });
    const step = optimizer.minimize(tf.square(w));
    const session = new tf.Session();
    session.run(w.initializer);
    const afterStep = () => session.run(step) ?? session.run(w).item();
    assert.deepEqual([afterStep(), afterStep()], [4, 3]);
  });
});

test("a step that fails leaves no slots behind", () => {
  const [w, adam] = [new tf.Variable([1, 2]), new tf.train.AdamOptimizer()];
  assert.throws(() => adam.applyGradients([[tf.ones([3]), w]]), tf.errors.ValueError);
  assert.deepEqual(adam.variables(), []);
});
