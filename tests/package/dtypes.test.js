// The dtype that a signature promises is the one that the function gives.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as codecs from "tensorpad/codecs";
import * as regex from "tensorpad/regex";
import { dtypeRule } from "../../tools/generate/dtypes.js";
import { camelCase, isInJavaScript } from "../../tools/generate/names.js";
import { inRoot } from "../../tools/lib/paths.js";
import { tf } from "./helpers.js";

await Promise.all([codecs.ready(), regex.ready()]);

const DTYPES = ["int64", "uint8", "bool", "string", "complex64", "float64"];
const SHAPES = [[2], [2, 2], [2, 2, 1]];
const table = JSON.parse(readFileSync(inRoot("build/api.json"), "utf8"));
const functions = table.filter((entry) => isInJavaScript(entry) && entry.form === "function");

const operand = (dtype, shape) => (dtype === "string" ? tf.fill(shape, "1") : tf.ones(shape, dtype));

/** Likely values for a parameter, of which most calls can use some. */
function candidates({ kind, name }, dtype, shape, operands) {
  const x = operand(dtype, shape);
  if (/condition|mask/.test(name)) return [operand("bool", shape)];
  if (kind === "tensors") return [[x, x]];
  if (operands.includes(name)) return [x, x.at(0)];
  if (name === "resource") return [new tf.Variable(0).handle];
  if (name === "predictions") return [operand("float32", [2, 2])];
  const integers = [1, 2, [0, 1], [2, 2], [[0], [1]], Array(2).fill([0, 1])];
  return kind === "tensor" ? [x, x.at(0)] : kind === "text" ? ["{}{}"] : integers;
}

const combinations = (lists) =>
  lists.reduce((starts, list) => starts.flatMap((start) => list.map((item) => [...start, item])), [[]]);

/** Gives the dtype of each result of the calls that work. */
function dtypesGiven({ name, parameters }, dtype, shape, operands) {
  const call = camelCase(name)
    .split(".")
    .reduce((owner, key) => owner[key], tf);
  const needed = parameters.filter((it) => it.default === null || operands.includes(it.name));
  return combinations(needed.map((parameter) => candidates(parameter, dtype, shape, operands))).flatMap(
    (args) => {
      try {
        return [call(...args)].flat().map((result) => result.dtype);
      } catch (error) {
        assert.ok(error instanceof tf.TensorpadError, error);
        return [];
      }
    },
  );
}

test("each function gives the dtype that its type carries", () => {
  const [wrong, untried] = [new Set(), []];
  for (const entry of functions) {
    const { stated, fixed, operands = [] } = dtypeRule(entry);
    // A default that the declaration itself states needs no trial.
    const isDeclared = entry.parameters.some((it) => it.name === stated && it.default !== "None");
    if (isDeclared || (!fixed && operands.length === 0)) continue;
    let trials = 0;
    for (const [dtype, shape] of combinations([DTYPES, SHAPES])) {
      for (const given of tf.tidy(() => dtypesGiven(entry, dtype, shape, operands))) {
        trials++;
        if (!(fixed ?? [dtype]).includes(given)) wrong.add(`${entry.name} of ${dtype} gives ${given}`);
      }
    }
    if (trials === 0) untried.push(entry.name);
  }
  assert.deepEqual([...wrong], []);
  assert.deepEqual(untried, []);
});
