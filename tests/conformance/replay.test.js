import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { allRecordings, score } from "../../tools/python/replay.js";
import { prepare, readLines, runCases } from "../../tools/python/run-cases.js";

const LEAST_EXACT_PERCENT = "95";

await prepare();
const suites = allRecordings().map((recording) => ({ recording, cases: readLines(recording) }));
const results = await runCases(suites.flatMap(({ cases }) => cases));

for (const { recording, cases } of suites) {
  const own = results.splice(0, cases.length);
  test(`${basename(recording)} gets TensorFlow's answers`, (context) => {
    const { passed, report } = score(recording, own, ["--exact", LEAST_EXACT_PERCENT]);
    assert.ok(passed, report);
    context.diagnostic(report.trimEnd().split("\n").at(-1));
  });
}
