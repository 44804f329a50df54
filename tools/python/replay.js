// Runs recordings on the product, and scores the results.
import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { filesIn, remove } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { findPython } from "../lib/setup.js";
import { writeLines } from "./run-cases.js";

export const allRecordings = () =>
  filesIn("tests/conformance/cases").filter((file) => file.endsWith(".jsonl"));

/** What score.py, with these options, says of the results for a recording. */
export function score(recording, results, options) {
  const folder = mkdtempSync(join(tmpdir(), "tensorpad-"));
  const resultsFile = join(folder, "results.jsonl");
  writeLines(resultsFile, results);
  const args = [inRoot("tests/conformance/score.py"), recording, resultsFile, ...options];
  const env = { ...process.env, PYTHONUTF8: "1" };
  const { status, stdout, stderr } = spawnSync(findPython(), args, {
    encoding: "utf8",
    env,
    maxBuffer: 2 ** 28,
  });
  remove(folder);
  return { passed: status === 0, report: stdout + stderr };
}
