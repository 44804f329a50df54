// Runs each declaration's example in Python: on Tensorpad, and on TensorFlow too if TENSORFLOW_PYTHON names one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { withChecks } from "../../tools/generate/examples.js";
import { lastPart } from "../../tools/generate/names.js";
import { inRoot } from "../../tools/lib/paths.js";
import { record } from "../../tools/python/replay.js";
import { prepare, readLines, runCases, writeLines } from "../../tools/python/run-cases.js";

await prepare();
const table = JSON.parse(readFileSync(inRoot("build/api.json"), "utf8"));
const entries = table.filter(({ form }) => form !== "internal");
const checker = readFileSync(new URL("claims.py", import.meta.url), "utf8");

const caseOf = ({ name, example }) => ({ id: name, cells: [checker, withChecks(example)] });
const errorsIn = (rows, key) =>
  rows.flatMap((row) => row[key].flatMap(({ error }) => (error ? `${row.id}: ${error.message}` : [])));

test("every function has a summary, and an example that names it and claims a value", () => {
  // Python calls an object itself, so a method of that name is not written.
  const names = ({ name, example }) => lastPart(name) === "call" || example.includes(lastPart(name));
  const lacking = entries.filter((it) => !it.summary || !names(it) || withChecks(it.example) === it.example);
  assert.deepEqual(
    lacking.map(({ name }) => name),
    [],
  );
});

test("every example gives what it claims, and a false claim fails", async () => {
  const falseClaim = { name: "false", example: "tf.add([1.0], [2.0])  # [3.01]" };
  const rows = await runCases([...entries, falseClaim].map(caseOf));
  assert.deepEqual(errorsIn(rows, "results"), ["false: it gives [3.0] and claims [3.01]"]);
});

test("TensorFlow agrees with every example", { skip: !process.env.TENSORFLOW_PYTHON }, () => {
  const cases = inRoot("build/examples/cases.jsonl");
  writeLines(cases, entries.map(caseOf));
  const rows = readLines(record(cases, inRoot("build/examples/recorded.jsonl")));
  assert.equal(rows.length, entries.length);
  assert.deepEqual(errorsIn(rows, "expect"), []);
});
