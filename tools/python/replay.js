// Records cases under TensorFlow, runs recordings on the product, and scores the results.
import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { filesIn, remove } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { run } from "../lib/run.js";
import { findPython } from "../lib/setup.js";
import { prepare, readLines, runWatched, writeLines } from "./run-cases.js";

export const allRecordings = () =>
  filesIn("tests/conformance/cases").filter((file) => file.endsWith(".jsonl"));

/** Unless `anew`, a case that has not changed keeps its answers. */
export function record(cases, recording, anew = false) {
  const args = [inRoot("tests/conformance/record.py"), cases, recording, ...(anew ? [] : ["--changed"])];
  run(process.env.TENSORFLOW_PYTHON ?? findPython(), args);
  return recording;
}

/**
 * Runs the recordings in one Python, and gives what score.py, with these options, says of each.
 * `checked` lists the numbers of the table's functions whose results the recording compares.
 */
export async function replay(recordings, options) {
  const suites = recordings.map(readLines);
  await prepare();
  const remaining = await runWatched(suites.flat());
  return recordings.map((recording, at) => {
    const rows = remaining.splice(0, suites[at].length);
    const checked = suites[at].flatMap(({ expect }, index) =>
      rows[index].calls.filter((_, cell) => isCompared(expect[cell])).flat(),
    );
    return { name: basename(recording), checked, ...score(recording, rows, options) };
  });
}

/** Whether a cell ends well and shows something that is the same in every run. */
export const isCompared = ({ stdout, value, error, volatile }) =>
  !error && !volatile && Boolean(stdout || value);

/** Replays for a command, which prints this many misses and fails if any answer is wrong. */
export async function printMisses(recordings, count) {
  for (const { name, passed, report } of await replay(recordings, ["--show", count])) {
    console.log(`${report} in ${name}`);
    if (!passed) process.exitCode = 1;
  }
}

function score(recording, results, options) {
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
  return { passed: status === 0, report: (stdout + stderr).trimEnd() };
}
