// npm run -s compare -- [--show N] [--record] [FILE.cases | FILE.jsonl ...]
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { inRoot } from "../lib/paths.js";
import { main } from "../lib/run.js";
import { allRecordings, printMisses, record } from "./replay.js";

const options = { show: { type: "string", default: "20" }, record: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });

function locate(name) {
  const inSuite = [".cases", ".jsonl"].map((ending) => inRoot("tests/conformance/cases", name + ending));
  return inSuite.find(existsSync) ?? resolve(process.env.INIT_CWD ?? "", name);
}

const recordingOf = (path) =>
  path.endsWith(".cases") ? record(path, path.replace(/\.cases$/, ".jsonl"), values.record) : path;

await main(() =>
  printMisses(
    positionals.length > 0 ? positionals.map(locate).map(recordingOf) : allRecordings(),
    values.show,
  ),
);
