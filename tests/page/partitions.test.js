import assert from "node:assert/strict";
import { test } from "node:test";
import { explain } from "../../www/errors/explain.ts";
import { circumstancesOf } from "../../www/workbench/fixes.ts";
import { run } from "./helpers/engine.js";

const CASES = [
  ["row_splits", "[1, 3]", /must start at 0/],
  ["row_splits", "[0, 2, 1, 3]", /never fall/],
  ["row_splits", "[0, 2]", /last row split/],
  ["row_starts", "[1, 2]", /must start at 0/],
  ["row_starts", "[0, 2, 1]", /never fall/],
  ["row_limits", "[2, 1, 3]", /never fall/],
  ["row_limits", "[1, 2]", /last row limit/],
  ["row_lengths", "[1, 1]", /add up/],
];

for (const [parameter, text, rule] of CASES) {
  test(`${parameter} of ${text} for three values are told the rule that they break`, () => {
    const [result] = run([
      ["r", `RaggedTensor.from_${parameter}`, { values: "[1, 2, 3]", [parameter]: text }],
    ]);
    assert.match(
      explain(result.failure, circumstancesOf(result.step, result)) ?? result.failure.message,
      rule,
    );
  });
}
