// Where a number came from: the terms that the core lists must make the result, in every cell.
import assert from "node:assert/strict";
import { test } from "node:test";
import { remarkOn, writtenOut } from "../../www/inspector/views/writtenOut.ts";
import { engine, numbersOf, run } from "./helpers/engine.js";

const drawn = (name, shape, seed) => [
  [
    `${name}_whole`,
    "random.stateless_uniform",
    { shape, seed: `[${seed}, 1]`, minval: "-3", maxval: "4", dtype: "int32" },
  ],
  [name, "cast", { x: `${name}_whole`, dtype: "float32" }],
];
const conv = (strides, padding, more) => ({ input: "a", filters: "b", strides, padding, ...more });
const pool = (ksize, strides, padding) => ({ input: "a", ksize, strides, padding });

const CALLS = [
  ["reduce_sum", "[2, 3, 4]", "[]", { input_tensor: "a", axis: "[0, -1]" }],
  ["reduce_mean", "[2, 3, 4]", "[]", { input_tensor: "a", axis: "1", keepdims: "True" }],
  ["reduce_max", "[5, 7]", "[]", { input_tensor: "a" }],
  ["reduce_prod", "[2, 3]", "[]", { input_tensor: "a", axis: "0" }],
  ["matmul", "[2, 30]", "[30, 3]", { a: "a", b: "b" }],
  ["matmul", "[2, 1, 4, 2]", "[3, 3, 4]", { a: "a", b: "b", transpose_a: "True", transpose_b: "True" }],
  ["linalg.matvec", "[2, 3, 4]", "[4]", { a: "a", b: "b" }],
  ["tensordot", "[2, 3, 4]", "[4, 5, 2]", { a: "a", b: "b", axes: "[[2, 0], [0, 2]]" }],
  ["nn.conv2d", "[2, 5, 4, 4]", "[3, 2, 2, 6]", conv("2", "'SAME'")],
  ["nn.conv2d", "[1, 5, 5, 2]", "[2, 3, 2, 2]", conv("1", "'SAME'", { dilations: "2" })],
  ["nn.conv2d", "[2, 2, 3, 3, 1]", "[2, 2, 1, 1]", conv("1", "[[0, 0], [3, 0], [0, 1], [0, 0]]")],
  ["nn.conv1d", "[2, 5, 2]", "[3, 2, 2]", { input: "a", filters: "b", stride: "2", padding: "SAME" }],
  [
    "nn.depthwise_conv2d",
    "[1, 3, 3, 2]",
    "[2, 2, 2, 3]",
    { input: "a", filter: "b", strides: "[1, 1, 1, 1]", padding: "'SAME'" },
  ],
  ["nn.max_pool2d", "[1, 5, 5, 2]", "[]", pool("3", "2", "'SAME'")],
  ["nn.max_pool", "[1, 2, 2, 4]", "[]", pool("[1, 1, 1, 2]", "[1, 1, 1, 2]", "'VALID'")],
  ["nn.avg_pool2d", "[1, 3, 4, 2]", "[]", pool("3", "1", "SAME")],
  ["nn.avg_pool1d", "[2, 5, 2]", "[]", pool("2", "2", "SAME")],
];

const total = (numbers) => numbers.reduce((sum, next) => sum + next, 0);
const product = (numbers) => numbers.reduce((all, next) => all * next, 1);
const FOLDS = { sum: total, mean: total, product, max: (numbers) => Math.max(...numbers) };

for (const [op, a, b, args] of CALLS) {
  test(`the terms of ${op} on ${a} and ${b} make each cell, and are the cells that are lit`, () => {
    for (const mode of ["eager", "graph"]) {
      const result = run([...drawn("a", a, 1), ...drawn("b", b, 2), ["y", op, args]], mode).at(-1);
      assert.equal(result.failure, undefined);
      const { rule } = result.outputs[0].subject.combinedFrom;
      for (const [cell, wanted] of numbersOf(result).entries()) {
        const { kind, count, real, together, spans } = engine.terms(rule, cell, 0);
        const pages = Array.from({ length: Math.ceil(count / together) }, (_, page) => page * together);
        const terms = pages.flatMap((start) => engine.terms(rule, cell, start).terms);
        const numbers = terms
          .filter(([{ text }]) => text)
          .map((term) => product(term.map(({ text }) => +text)));
        assert.equal(numbers.length, real);
        assert.ok(
          Math.abs(FOLDS[kind](numbers) / (kind === "mean" ? real : 1) - wanted) < 1e-5,
          `cell ${cell}`,
        );
        for (const [side, along] of spans.entries()) {
          assert.equal(product(along.map(({ first, last, step }) => (last - first) / step + 1)), count);
          const isLit = (at, axis) => at >= along[axis].first && at <= along[axis].last;
          assert.ok(terms.every((term) => term[side].position.every(isLit)));
        }
      }
    }
  });
}

function said(op, args, cell = 0, term = 0) {
  const [result] = run([["y", op, args]]);
  const terms = engine.terms(result.outputs[0].subject.combinedFrom.rule, cell, term);
  return `${writtenOut("y", terms, numbersOf(result)[cell].toString())} | ${remarkOn(terms)}`;
}

test("the sum is written out with its padding, and a long one in parts", () => {
  const input = "[[[1.0], [-2.0], [4.0]]]";
  assert.equal(
    said("nn.conv1d", { input, filters: "[[[5.0]], [[6.0]], [[7.0]]]", stride: "1", padding: "SAME" }),
    "y = 0×5 + 1×6 + (-2)×7 = -8 | 3 products, 1 of them with padding, which counts as 0.",
  );
  assert.equal(
    said("nn.avg_pool1d", { input, ksize: "3", strides: "1", padding: "SAME" }),
    "y = (1 + (-2)) / 2 = -0.5 | 3 cells, 1 of them padding, which a pooling leaves out.",
  );
  assert.match(said("reduce_sum", { input_tensor: "[1.8e19, 1.0]" }), /^y = 1\.8e\+19 \+ 1 /);
  assert.equal(
    said("reduce_sum", { input_tensor: JSON.stringify([...Array(100).keys()]) }, 0, 14),
    "y = …12 earlier… + 12 + 13 + 14 + 15 + 16 + 17 + …82 more… = 4950 | 100 cells.",
  );
});

test("a result with no terms, or of a ragged tensor, has no such view", () => {
  const results = run([
    ["none", "zeros", { shape: "[2, 0]" }],
    ["y", "reduce_sum", { input_tensor: "none", axis: "1" }],
    ["rows", "ragged.constant", { pylist: "[[1], [2, 3]]" }],
    ["z", "reduce_sum", { input_tensor: "rows", axis: "1" }],
  ]);
  assert.deepEqual(
    [1, 3].map((at) => results[at].outputs[0].subject.combinedFrom),
    [undefined, undefined],
  );
});
