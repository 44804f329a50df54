// Replays every recording, and checks that together they cover the API table.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRoot } from "../../tools/lib/paths.js";
import { allRecordings, isCompared, replay } from "../../tools/python/replay.js";
import { runWatched } from "../../tools/python/run-cases.js";

const LEAST_EXACT_PERCENT = "95";

const replays = await replay(allRecordings(), ["--exact", LEAST_EXACT_PERCENT]);
const table = JSON.parse(readFileSync(inRoot("build/api.json"), "utf8"));

for (const { name, passed, report } of replays) {
  test(`${name} gets TensorFlow's answers`, (context) => {
    assert.ok(passed, report);
    context.diagnostic(report.split("\n").at(-1));
  });
}

test("every name of the API table gives a result in a cell that is compared with TensorFlow's", () => {
  const checked = new Set(replays.flatMap(({ checked }) => checked));
  const missing = table.filter(({ form }, number) => form !== "internal" && !checked.has(number));
  assert.deepEqual(
    missing.map(({ name }) => name),
    [],
  );
});

test("a name does not count when it is only mentioned, fails, or shows nothing", async () => {
  const cells = [
    "import tensorflow as tf\nx = tf.zeros([2])",
    "print(tf.ones)",
    "try:\n    tf.reshape(x, [3])\nexcept Exception:\n    print('refused')",
    "print(tf.eye(2))\n1 / 0",
    "print(tf.fill([1], 2))",
  ];
  const [{ results, calls }] = await runWatched([{ id: "coverage", cells }]);
  const names = calls
    .flatMap((numbers, cell) => (isCompared(results[cell]) ? numbers : []))
    .map((at) => table[at].name);
  const counted = ["zeros", "ones", "reshape", "eye", "fill"].filter((name) => names.includes(name));
  assert.deepEqual(counted, ["fill"]);
});
