// A convolution's wrong rank or channels: the sentence, and the fixes that work when they are tried.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain } from "../../www/errors/explain.ts";
import { remediesForFailure } from "../../www/workbench/causes.ts";
import { circumstancesOf } from "../../www/workbench/fixes.ts";
import { thatWork } from "../../www/workbench/mending.ts";
import { attempt, run } from "./helpers/engine.js";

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
