// A convolution's wrong rank or channels: the sentence, and the fixes that work when they are tried.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain } from "../../www/errors/explain.ts";
import { remediesForFailure } from "../../www/workbench/causes.ts";
import { circumstancesOf } from "../../www/workbench/fixes.ts";
import { thatHelp, thatWork } from "../../www/workbench/mending.ts";
import { attempt, run, withFix } from "./helpers/engine.js";

const CONV = ["nn.conv2d", { input: "x", filters: "k", strides: "1", padding: "'SAME'" }];
const CONV_1D = ["nn.conv1d", { input: "x", filters: "k", stride: "1", padding: "SAME" }];
const POOL = ["nn.max_pool2d", { input: "x", ksize: "2", strides: "2", padding: "'SAME'" }];

const CASES = [
  [CONV, "[5, 5]", "[3, 3]", /`x` has 2 axes/, ["Give `x` shape [1, 5, 5, 1] and `k` shape [3, 3, 1, 1]"]],
  [CONV, "[5, 5, 3]", "[3, 3, 3, 8]", /`x` has 3 axes/, ["Give `x` shape [1, 5, 5, 3]"]],
  [CONV, "[9, 5, 5]", "[3, 3, 1, 8]", /`x` has 3 axes/, ["Give `x` shape [9, 5, 5, 1]"]],
  [CONV, "[1, 5, 5, 1]", "[3, 3]", /`k` has 2 axes/, ["Give `k` shape [3, 3, 1, 1]"]],
  [CONV_1D, "[7]", "[3, 1, 1]", /batch, width and channels/, ["Give `x` shape [1, 7, 1]"]],
  [POOL, "[4, 4]", "[]", /A pooling's input/, ["Give `x` shape [1, 4, 4, 1]"]],
  [
    CONV,
    "[1, 5, 5, 1]",
    "[3, 3, 3, 8]",
    /`x` has 1 channel and `k` is made for 3/,
    ["Give `k` shape [3, 3, 1, 8]", "Repeat `x` for 3 channels", "Keep the first channel of `k`"],
  ],
  [
    CONV,
    "[1, 3, 8, 8]",
    "[2, 2, 3, 4]",
    /`x` has 8 channels/,
    [
      "Move the channels of `x` to its last axis",
      "Give `k` shape [2, 2, 8, 4]",
      "Keep the first 3 channels of `x`",
    ],
  ],
];

for (const [[op, args], x, k, sentence, labels] of CASES) {
  test(`${op} of ${x} and ${k} is explained and mended`, async () => {
    const all = run([
      ["x", "ones", { shape: x }],
      ["k", "ones", { shape: k }],
      ["y", op, args],
    ]);
    const [steps, result] = [all.map(({ step }) => step), all.at(-1)];
    assert.match(explain(result.failure, circumstancesOf(result.step, result)), sentence);
    const candidates = remediesForFailure(
      { steps, results: new Map(all.map((it) => [it.id, it])) },
      result.step,
      result,
    );
    const working = await thatWork(candidates, { mode: "eager", steps }, result.step, attempt);
    assert.deepEqual(
      working.map(({ label }) => label),
      labels,
    );
  });
}

/** Takes the first fix for the last step until there is none. Gives their labels, and the shape that results. */
async function followed(steps) {
  const all = run(steps);
  const result = all.at(-1);
  if (!result.failure) return [result.outputs[0].shape];
  const worked = { steps: all.map(({ step }) => step), results: new Map(all.map((it) => [it.id, it])) };
  const candidates = remediesForFailure(worked, result.step, result);
  const work = { mode: "eager", steps: worked.steps };
  const [fix] = await thatHelp(candidates, work, result.step, attempt, result.failure.fault.kind);
  if (!fix) return [];
  const [mended] = withFix(steps, steps.length - 1, fix);
  const [[, op, args], [name, ...user]] = mended.slice(-2);
  const added = fix.before.step.name;
  const rest = [
    [added, op, args],
    [name, user[0], { ...user[1], [fix.before.parameter]: added }],
  ];
  return [fix.label, ...(await followed([...steps.slice(0, -1), ...rest]))];
}

const TYPED = ["nn.conv2d", { ...CONV[1], filters: "[[[[1.0]], [[0.0]]], [[[0.0]], [[2.0]]]]" }];
const bytes = (shape) => ["x", "ones", { shape, dtype: "uint8" }];

test("a photo's dtype, rank and channels are mended one after another", async () => {
  assert.deepEqual(await followed([bytes("[12, 16, 3]"), ["y", ...TYPED]]), [
    "Cast `x` to float32",
    "Give `x_float32` shape [1, 12, 16, 3]",
    "Repeat `filters` for 3 channels",
    [1, 12, 16, 1],
  ]);
  assert.deepEqual(await followed([bytes("[20, 28, 28]"), ["y", ...TYPED]]), [
    "Cast `x` to float32",
    "Give `x_float32` shape [20, 28, 28, 1]",
    [20, 28, 28, 1],
  ]);
});

test("a fix that leads to no working step is withheld", async () =>
  assert.deepEqual(await followed([bytes("[2]"), ["y", ...TYPED]]), []));

test("a convolution is not said to broadcast, and a picture pooled as a batch of rows has a note", () => {
  const [, , convolved, , pooled] = run([
    ["x", "ones", { shape: "[1, 5, 5, 1]" }],
    ["k", "ones", { shape: "[3, 3, 1, 2]" }],
    ["y", ...CONV],
    ["photo", "ones", { shape: "[6, 8, 3]" }],
    ["z", "nn.max_pool", { ...POOL[1], input: "photo" }],
  ]);
  assert.deepEqual(convolved.notes, []);
  assert.match(pooled.notes[0].text, /only axis 1 is pooled/);
});

test("a grey image's preview has its rows and columns", () =>
  assert.deepEqual(run([["x", "constant", { value: "[[[[1], [2]], [[3], [4]]]]" }]])[0].outputs[0].preview, [
    ["1", "2"],
    ["3", "4"],
  ]));
