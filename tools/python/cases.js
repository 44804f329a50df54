// npm run -s cases -- IN.jsonl OUT.jsonl
import { resolve } from "node:path";
import { Failure, main } from "../lib/run.js";
import { prepare, readLines, runCases, writeLines } from "./run-cases.js";

await main(async () => {
  const paths = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? "", path));
  if (paths.length !== 2) throw new Failure("usage: npm run -s cases -- IN.jsonl OUT.jsonl");
  const cases = readLines(paths[0]);
  await prepare();
  writeLines(paths[1], await runCases(cases));
});
