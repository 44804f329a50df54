import assert from "node:assert/strict";
import { test } from "node:test";
import { prepare, runCases } from "../../tools/python/run-cases.js";

const IMPORTS = "import numpy as np, tensorflow as tf";

await prepare();

test("a case that hangs or ends Python loses no other case", async () => {
  const cases = [["1", "while True: pass", "2"], ["import os; os._exit(1)"], ["3"]];
  const [hung, ended, last] = await runCases(
    cases.map((cells, id) => ({ id, cells })),
    5,
  );
  assert.deepEqual(
    hung.results.map(({ value, error }) => value ?? error.type),
    ["1", "Timeout", "Timeout"],
  );
  assert.equal(ended.results[0].error.type, "Crash");
  assert.equal(last.results[0].value, "3");
});

test("a case inherits nothing from the one before", async () => {
  const meddle = `tf.compat.v1.disable_v2_behavior(); tf.Session = tf.zeros = x = 1
np.set_printoptions(precision=1); tf.config.run_functions_eagerly(True); tf.name_scope("open").__enter__()`;
  const look = `tf.executing_eagerly(), hasattr(tf, "Session"), tf.zeros([2]).shape, "x" in globals(), \\
    np.array([0.125]), tf.config.functions_run_eagerly(), tf.Variable(1).name`;
  const [first, second] = await runCases([meddle, look].map((cell, id) => ({ id, cells: [IMPORTS, cell] })));
  assert.equal(first.results[1].error, null);
  assert.equal(
    second.results[1].value,
    "(True, False, TensorShape([2]), False, array([0.125]), False, 'Variable:0')",
  );
});
