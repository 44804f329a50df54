// npm run -s draw -- [--family NAME] [--only PATTERN] [--seed N] [--cells N] [--show N] [--keep]
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { inRoot } from "../lib/paths.js";
import { main, run } from "../lib/run.js";
import { findPython } from "../lib/setup.js";
import { drawCases } from "./drawn.js";
import { score } from "./replay.js";
import { prepare, readLines, runCases } from "./run-cases.js";

const text = (fallback) => ({ type: "string", default: fallback });
const options = {
  family: text(),
  only: text(),
  seed: text("0"),
  cells: text("2000"),
  show: text("20"),
  keep: { type: "boolean" },
};
const { family, only, seed, cells, show, keep } = parseArgs({ options }).values;

await main(async () => {
  const cases = drawCases({ family, only, seed, cells });
  const recording = keep
    ? inRoot("tests/conformance/cases", `drawn_${family ?? "all"}.jsonl`)
    : cases.replace(/\.jsonl$/, ".recorded.jsonl");
  const recorder = inRoot("tests/conformance/record.py");
  run(process.env.TENSORFLOW_PYTHON ?? findPython(), [recorder, cases, recording, "--changed"]);
  await prepare();
  const { passed, report } = score(recording, await runCases(readLines(recording)), ["--show", show]);
  console.log(`${report.trimEnd()} in ${basename(recording)}`);
  if (!passed) process.exitCode = 1;
});
