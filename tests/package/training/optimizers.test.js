// record_optimizers.py wrote where Keras takes the same variables into optimizers.jsonl.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { camelCase } from "../../../tools/generate/names.js";
import { assertRefused, assertTensor, tf } from "../helpers.js";

const TOLERANCES = { float32: 2e-6, float64: 1e-12 };

const lines = readFileSync(new URL("optimizers.jsonl", import.meta.url), "utf8").trim();

function train({ name, options, dtype }, wrap) {
  const optimizer = new tf.optimizers[name](
    Object.fromEntries(Object.entries(options).map(([key, value]) => [camelCase(key), value])),
  );
  const table = new tf.Variable(tf.constant([0.5, -1, 2, 0.25, -0.75, 1.5], { shape: [3, 2], dtype }));
  const w = new tf.Variable([1, -2, 0.5, 3, -0.25], { dtype });
  const squares = (x) => tf.reduceSum(tf.square(x));
  const step = wrap((rows) =>
    optimizer.minimize(() =>
      tf.add(
        squares(tf.subtract(tf.gather(table, rows), [[1], [0], [-2]])),
        tf.divide(squares(tf.subtract(tf.multiply(w, w), 2)), 16),
      ),
    ),
  );
  for (let number = 0; number < 8; number++) {
    if (number === 4) optimizer.learningRate /= 2;
    step(Int32Array.of(number % 3, 1, 1));
  }
  assert.equal(optimizer.iterations, 8);
  return [...table.data(), ...w.data()];
}

for (const run of lines.split("\n").map((line) => JSON.parse(line))) {
  test(`${run.name} ${JSON.stringify(run.options)} in ${run.dtype} gives Keras's numbers`, () => {
    const eager = train(run, (f) => f);
    const errors = eager.map((value, index) => Math.abs(value - run.values[index]));
    assert.ok(Math.max(...errors) <= TOLERANCES[run.dtype], `off by ${errors}`);
    assert.deepEqual(train(run, tf.function), eager);
  });
}

test("minimize gives the loss before the step, and leaves nothing else behind", () => {
  const [w, optimizer] = [new tf.Variable([3, 4]), new tf.optimizers.Adam()];
  optimizer.build(w);
  const before = tf.memory();
  const loss = optimizer.minimize(() => tf.reduceSum(tf.square(tf.multiply(w, 1))));
  assertTensor(loss, "float32", 25);
  loss.dispose();
  assert.deepEqual(tf.memory(), before);
});

test("a value that was read before a step stays as it was", () => {
  const initial = tf.constant([1, 2, 3, 4, 5]);
  const w = new tf.Variable(initial);
  new tf.optimizers.SGD(1).applyGradients([[w, w]]);
  assert.deepEqual(
    [initial.toArray(), w.toArray()],
    [
      [1, 2, 3, 4, 5],
      [0, 0, 0, 0, 0],
    ],
  );
});

test("only the listed variables move, each once, and an unlisted frozen one never does", () => {
  const [a, b, unused, frozen] = [true, true, true, false].map(
    (trainable) => new tf.Variable(1, { trainable }),
  );
  const loss = () => tf.addN([a, b, frozen]);
  const optimizer = new tf.optimizers.SGD(0.5);
  optimizer.minimize(loss, { shared: [a, a], unused });
  assert.deepEqual([a, b, unused, frozen].map(Number), [0.5, 1, 1, 1]);
  optimizer.minimize(loss);
  assert.deepEqual([a, b, unused, frozen].map(Number), [0, 0.5, 1, 1]);
});

test("a failed step changes no variable, and none of the optimizer's", () => {
  let constraint = (value) => tf.maximum(value, 1.95);
  const a = new tf.Variable([1, 2]);
  const b = new tf.Variable([2, 2], { constraint: (value) => constraint(value) });
  const loose = new tf.Variable([1, 2], { shape: [null] });
  const [optimizer, counter] = [new tf.optimizers.Adam(0.1), new tf.Variable(1, { dtype: "int32" })];
  const loss = () => tf.reduceSum(tf.multiply(a, b));
  optimizer.minimize(loss);
  assert.deepEqual(b.data(), Float32Array.of(1.95, 1.95));
  const state = () => [a, b, loose, ...optimizer.variables].map(String);
  const before = state();
  const after =
    (...pair) =>
    () =>
      optimizer.applyGradients([[[1, 1], a], pair]);
  const badRow = new tf.IndexedSlices([1], Int32Array.of(2), [2]);
  assertRefused(after([1, 2, 3], b), "ValueError", /shape/i);
  assertRefused(after([1, 2, 3], loose), "InvalidArgumentError", /shape \[2\] got a gradient of shape \[3\]/);
  assertRefused(after(badRow, b), "InvalidArgumentError", /not in \[0, 2\)/);
  assertRefused(after(1, counter), "TypeError", /float32 and float64, but .* is int32/);
  constraint = () => [0, 0, 0];
  assertRefused(() => optimizer.minimize(loss), "ValueError", /shape/i);
  assert.throws(() => optimizer.minimize(() => assert.fail("in the loss")), /in the loss/);
  assert.deepEqual(state(), before);
});

test("minimize names why there is no gradient", () => {
  const [w, optimizer] = [new tf.Variable(1.5, { name: "w" }), new tf.optimizers.SGD()];
  const earlier = tf.square(w);
  const minimize =
    (...args) =>
    () =>
      optimizer.minimize(...args);
  assertRefused(
    minimize(() => earlier),
    "ValueError",
    /read no trainable variable/,
  );
  assertRefused(
    minimize(() => tf.stopGradient(w)),
    "ValueError",
    /For w:0, .* StopGradient/,
  );
  assertRefused(
    minimize(() => tf.square(w).item()),
    "TypeError",
    /returned a value of type number/,
  );
  assertRefused(minimize(earlier), "TypeError", /takes a function/);
  assertRefused(
    minimize(async () => earlier),
    "TypeError",
    /async/,
  );
  assertRefused(
    minimize(() => tf.square(w), [earlier]),
    "TypeError",
    /moves variables/,
  );
});

test("wrong settings are refused by name", () => {
  const { SGD, Adam, RMSprop } = tf.optimizers;
  assertRefused(() => new SGD({ momentum: 2 }), "ValueError", /`momentum` must be in the range/);
  assertRefused(() => new Adam({ lr: 1 }), "TypeError", /'lr'. It takes: learningRate, beta1/);
  assertRefused(() => new Adam(NaN), "ValueError", /`learningRate` must be a finite/);
  assertRefused(() => new Adam({ clipnorm: 1, clipvalue: 1 }), "ValueError", /Only one of/);
  assertRefused(() => new RMSprop({ epsilon: 0 }), "ValueError", /`epsilon` must be positive/);
  assert.throws(() => new tf.Graph().asDefault(() => new SGD()), /not in a Graph/);
});

test("an optimizer that is given another's state goes on as that one does", () => {
  const [first, second] = [0, 1].map(() => ({
    w: new tf.Variable([1, -2]),
    optimizer: new tf.optimizers.Adam(0.1),
  }));
  const step = ({ w, optimizer }) => optimizer.minimize(() => tf.reduceSum(tf.square(w)));
  step(first);
  second.optimizer.build(second.w);
  second.w.assign(first.w);
  for (const [index, variable] of first.optimizer.variables.entries())
    second.optimizer.variables[index].assign(variable);
  [first, second].forEach(step);
  assert.deepEqual(second.w.data(), first.w.data());
});

test("a mean that fades reaches zero, and does not stay subnormal", () => {
  const [w, optimizer] = [new tf.Variable(0), new tf.optimizers.Adam()];
  for (let step = 0; step < 1200; step++) optimizer.applyGradients([[step === 0 ? 1 : 0, w]]);
  assert.equal(optimizer.variables[2].item(), 0);
});
