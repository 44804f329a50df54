// What the notebook's interpreter tells the page, for it to draw composites, sums and backward passes.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as v from "valibot";
import { mendsFor } from "../../www/notebook/mends.ts";
import { ANSWERS } from "../../www/notebook/python/protocol.ts";
import { attempt, entries } from "./helpers/engine.js";
import { askPython } from "./helpers/interpreter.js";

const CELLS = {
  start:
    "a = tf.ones([2, 3]); b = tf.Variable(tf.ones([3, 4])); w = tf.Variable(3.); image = tf.ones([1, 4, 4, 1])",
  composites: "tf.ragged.constant([[[1], []], [[2, 3]]]), tf.sparse.from_dense([[0, 7]])",
  operator: "a @ b",
  reduction: "y = tf.reduce_mean(a, axis=1)\ny",
  pooling: "tf.nn.max_pool2d(image, 2, 2, 'SAME')",
  convolution:
    "k = np.ones([2, 2, 1, 1], 'float32')\ntf.nn.conv2d(image, filters=k, strides=1, padding='SAME')",
  taped:
    "with tf.GradientTape(persistent=True) as tape:\n    h = w * w\n    y = tf.sin(h)\n    z = tf.stop_gradient(h) + 1",
  gradient: "g = tape.gradient(y, w)",
  none: "tape.gradient(z, w)",
  training: "for _ in range(2):\n    tape.gradient(y, w)",
  traced:
    "@tf.function\ndef f():\n    with tf.GradientTape() as t:\n        y = w * w\n    return t.gradient(y, w)\nf()",
  flat: "tf.nn.conv2d(a, b, 1, 'SAME')",
};
const answers = askPython([
  ["reset", false],
  ...Object.entries(CELLS).map(([id, code], at) => ["run", id, at + 1, code]),
]);
const results = Object.fromEntries(
  Object.keys(CELLS).map((id, at) => [id, v.parse(ANSWERS.run, answers[at + 1])]),
);

test("a ragged and a sparse tensor come with their parts", () => {
  assert.deepEqual(
    results.composites.subjects.map(({ composite: { kind, shape, parts } }) => [
      kind,
      shape,
      parts.map((it) => it.shape),
    ]),
    [
      ["ragged", [2, null, null], [[3], [4]]],
      ["sparse", [1, 2], [[1, 2], [2]]],
    ],
  );
});

test("a value that comes straight from a sum names the inputs", () => {
  const inputsOf = (id) => results[id].subjects[0].combinedFrom?.inputs.map(({ name }) => name);
  assert.deepEqual(["operator", "reduction", "pooling", "convolution"].map(inputsOf), [
    ["a", "b"],
    ["a"],
    ["image"],
    ["image", "k"],
  ]);
});

test("the last gradient of a cell is drawn, unless the cell has a loop or traces it", () => {
  const drawn = (id) =>
    results[id].backward?.nodes.map(({ name, op, gradient, stops }) =>
      [name ?? op, !!gradient, ...stops.map((it) => it.cause)].join(" "),
    );
  assert.deepEqual(drawn("gradient"), ["w true", "h true", "y true"]);
  assert.deepEqual(drawn("none"), [
    "w false",
    "h false",
    "StopGradient false no_gradient",
    " false",
    "z false",
  ]);
  assert.deepEqual([drawn("training"), drawn("traced"), results.traced.error], [undefined, undefined, null]);
});

test("one fix gives a convolution's input and its filter their axes", async () => {
  const { failure, culprit } = results.flat.error;
  const mends = await mendsFor(
    failure,
    culprit,
    new Map(entries.map((entry) => [entry.name, entry])),
    attempt,
  );
  assert.deepEqual(
    mends.map(({ code }) => code),
    ["tf.nn.conv2d(tf.reshape(a, [1, 2, 3, 1]), tf.reshape(b, [3, 4, 1, 1]), 1, 'SAME')"],
  );
});
