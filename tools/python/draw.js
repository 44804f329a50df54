// npm run -s draw -- [--family NAME] [--only PATTERN] [--seed N] [--cells N] [--show N] [--keep]
import { parseArgs } from "node:util";
import { inRoot } from "../lib/paths.js";
import { main } from "../lib/run.js";
import { drawCases } from "./drawn.js";
import { printMisses, record } from "./replay.js";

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
  await printMisses([record(cases, recording)], show);
});
