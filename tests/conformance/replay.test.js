import assert from "node:assert/strict";
import { test } from "node:test";
import { allRecordings, replay } from "../../tools/python/replay.js";

const LEAST_EXACT_PERCENT = "95";

for (const { name, passed, report } of await replay(allRecordings(), ["--exact", LEAST_EXACT_PERCENT])) {
  test(`${name} gets TensorFlow's answers`, (context) => {
    assert.ok(passed, report);
    context.diagnostic(report.split("\n").at(-1));
  });
}
