// npm run -s compare -- [--show N] [--record] [FILE.cases | FILE.jsonl ...]
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { inRoot } from "../lib/paths.js";
import { main, run } from "../lib/run.js";
import { findPython } from "../lib/setup.js";
import { allRecordings, score } from "./replay.js";
import { prepare, readLines, runCases } from "./run-cases.js";

const options = { show: { type: "string", default: "20" }, record: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });

function locate(name) {
  const inSuite = [".cases", ".jsonl"].map((ending) => inRoot("tests/conformance/cases", name + ending));
  return inSuite.find(existsSync) ?? resolve(process.env.INIT_CWD ?? "", name);
}

function recordingOf(path) {
  if (!path.endsWith(".cases")) return path;
  const recording = path.replace(/\.cases$/, ".jsonl");
  const args = [
    inRoot("tests/conformance/record.py"),
    path,
    recording,
    ...(values.record ? [] : ["--changed"]),
  ];
  run(process.env.TENSORFLOW_PYTHON ?? findPython(), args);
  return recording;
}

await main(async () => {
  const recordings = positionals.length > 0 ? positionals.map(locate).map(recordingOf) : allRecordings();
  const suites = recordings.map(readLines);
  await prepare();
  const results = await runCases(suites.flat());
  for (const [index, recording] of recordings.entries()) {
    const { passed, report } = score(recording, results.splice(0, suites[index].length), [
      "--show",
      values.show,
    ]);
    console.log(`${report.trimEnd()} in ${basename(recording)}`);
    if (!passed) process.exitCode = 1;
  }
});
