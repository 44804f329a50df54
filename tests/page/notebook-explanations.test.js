// What the notebook says of an error or of a gradient that is None, and the casts that it offers.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as v from "valibot";
import { explain } from "../../www/errors/explain.ts";
import { circumstancesIn, mendsFor } from "../../www/notebook/mends.ts";
import { ANSWERS } from "../../www/notebook/python/protocol.ts";
import { attempt, entries } from "./helpers/engine.js";
import { askPython } from "./helpers/interpreter.js";

const START = `a = tf.constant([[1, 2], [3, 4]]); b = tf.ones([2, 2]); c = tf.constant(3.)
v = tf.Variable([1., 2.]); m = tf.Variable(b); n = tf.Variable(2); fixed = tf.Variable(2., trainable=False)
parts = [a, b]; i = 1`;
const taped = (body, sources, options = "") =>
  `with tf.GradientTape(${options}) as tape:\n    ${body}\ntape.gradient(y, ${sources})`;

const GRADIENTS = [
  [taped("y = v * v", "[v, {'k': v}]")],
  [taped("y = v * v", "c, unconnected_gradients='zero'")],
  [taped("tape.watch(fixed); y = fixed * 2", "fixed")],
  [taped("y = n * n", "n"), /^The gradient for `n` is `None`: it is int32/],
  [taped("y = tf.cast(v, tf.int64)", "v"), /the target is int64/],
  [taped("y = fixed * v", "{'a': v, 'b': [fixed]}"), /`fixed`.*not trainable/],
  [taped("y = c * c", "c"), /`c`.*a tensor, not a variable/],
  [`y = v * v\n${taped("pass", "v")}`, /`v`.*did not watch it/],
  [taped("y = v * v", "v", "watch_accessed_variables=False"), /did not watch it.*watch_accessed/],
  [taped("y = tf.constant((v * v).numpy())", "v"), /no path.*Check that the target/],
  [taped("tape.watch(c); y = tf.stop_gradient(c)", "c"), /no path.*Check that the tape watches it/],
  [taped("h = v * 2; y = tf.stop_gradient(h)", "h", "persistent=True"), /`h`.*no path/],
  [taped("y = v * c", "[v, c, n, c + 1]"), /`c`.*`watch` was not called on it/, /`n`/, /source 4/],
  [`for _ in range(30):\n  ${taped("y = c * c", "c").replaceAll("\n", "\n  ")}`, /`c`/],
];

const SENTENCES = [
  ["a[0, 0] = 5", /tf\.Variable.*assign.*tensor_scatter_nd_update/],
  ["a[0] += 1", /tensor_scatter_nd_update/],
  ["@tf.function\ndef f(x):\n    x[0] = 1\nf(a)", /tensor_scatter_nd_update/],
  ["v[0] = 5", /`v\[0\]\.assign\(5\)`/],
  ["m[i, :] *= 1 + i", /`m\[i, :\]\.assign\(m\[i, :\] \* \(1 \+ i\)\)`/],
  ["m[0][1] = 5", /one pair of brackets/],
  ["v[v > 1] = 0", /tf\.where\(mask/],
  ["a[a > 1] = 0", /tf\.where` for a mask/],
  ["[1, 2][a] = 0", /^$/],
  ["(1, 2)[0] = 5", /^$/],
  ["a + b", /never changes a dtype that a tensor already has/],
  ["a / 2.0", /does not turn a Python float into int32/],
  ["2. / a", /does not turn a Python float into int32/],
  ["a * 2.5", /does not turn a Python float into int32/],
  ["n.assign(1.5)", /does not turn a Python float into int32/],
  ["tf.constant('a', tf.float32)", /would be string by itself/],
];

const cast = (name) => `tf.cast(${name}, tf.float32)`;
const CASTS = [
  ["tf.concat([a, b], 0)", `tf.concat([${cast("a")}, b], 0)`],
  ["tf.concat((b, a), axis=-1)", `tf.concat((b, ${cast("a")}), axis=-1)`],
  ["tf.stack([a, b])", `tf.stack([${cast("a")}, b])`],
  ["tf.stack([b, a], axis=i)", `tf.stack([b, ${cast("a")}], axis=i)`],
  ["tf.add_n([a, b])", `tf.add_n([${cast("a")}, b])`],
  ["tf.math.add_n([b, m, a * 2])", `tf.math.add_n([b, m, ${cast("a * 2")}])`],
  ["tf.concat([a, b, a + 1], 1)", `tf.concat([${cast("a")}, b, ${cast("a + 1")}], 1)`],
  ["tf.stack(parts)", `tf.stack([${cast("part")} for part in parts])`],
  ["tf.concat(parts[::-1], i)", `tf.concat([${cast("part")} for part in parts[::-1]], i)`],
  ["tf.add_n([p * 2 for p in parts])", `tf.add_n([${cast("part")} for part in [p * 2 for p in parts]])`],
  ["tf.concat(parts + [v], 0)", undefined],
  ["tf.concat([a, v], 0)", undefined],
];

const sources = [...GRADIENTS, ...SENTENCES, ...CASTS].map(([source]) => source);
const mended = CASTS.flatMap(([, line]) => line ?? []);
const cells = [START, ...sources, ...mended];
const [, ...answers] = askPython([["reset", false], ...cells.map((cell) => ["run", "cell", 1, cell])]);
const resultOf = (cell) => v.parse(ANSWERS.run, answers[cells.indexOf(cell)]);

test("a gradient that is None gets a note with its cause, and no other does", () => {
  for (const [cell, ...wanted] of GRADIENTS) {
    const { error, notes } = resultOf(cell);
    assert.deepEqual([cell, error, notes.length], [cell, null, wanted.length]);
    for (const [at, note] of notes.entries()) assert.match(note, wanted[at]);
  }
});

test("an error's sentence fits its case", () => {
  for (const [cell, wanted] of SENTENCES) {
    const { failure, culprit } = resultOf(cell).error;
    const circumstances = culprit?.action ? circumstancesIn(failure, culprit) : {};
    assert.match(
      explain(failure, circumstances) ?? failure.hint ?? "",
      wanted,
      `${cell}: ${failure.message}`,
    );
  }
  assert.equal(
    resultOf("v[0] = 5").error.failure.message,
    "'ResourceVariable' object does not support item assignment",
  );
});

const catalog = new Map(entries.map((entry) => [entry.name, entry]));
for (const [cell, line] of CASTS) {
  test(`${cell} is offered ${line ? "a cast that runs" : "no cast, since none is enough"}`, async () => {
    const { failure, culprit } = resultOf(cell).error;
    const [first] = await mendsFor(failure, culprit, catalog, attempt);
    assert.equal(first?.code, line, JSON.stringify({ failure, culprit }));
    if (line) assert.equal(resultOf(line).error, null);
  });
}
