// npm run bench -- [flags]. docs/performance.md describes the flags and the method.
import { realpathSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { build } from "../tools/build/index.js";
import { whenChanged } from "../tools/lib/files.js";
import { inRoot, root } from "../tools/lib/paths.js";
import { main, npm, say } from "../tools/lib/run.js";
import { setUpNodeModules } from "../tools/lib/setup.js";
import { report } from "./report.js";

const { values: flags } = parseArgs({
  options: {
    product: { type: "string" },
    earlier: { type: "string" },
    isolated: { type: "boolean", default: false },
    rows: { type: "string", default: "" },
    rounds: { type: "string", default: "11" },
    batch: { type: "string", default: "25" },
    json: { type: "string" },
    markdown: { type: "boolean", default: false },
  },
});

function setUpPeers() {
  const stage = { name: "bench-peers", inputs: ["bench/package.json"], outputs: ["bench/node_modules"] };
  return whenChanged(stage, () => {
    say("installing the libraries to compare with");
    npm(["install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"], {
      cwd: inRoot("bench"),
    });
  });
}

await main(async () => {
  await setUpNodeModules();
  await setUpPeers();
  if (!flags.product) await build("package");
  // This imports packages that set-up may only just have installed.
  const { measure } = await import("./measure.js");
  const measurements = await measure({
    product: realpathSync(flags.product ?? root),
    earlier: flags.earlier && realpathSync(flags.earlier),
    isolated: flags.isolated,
    rows: new RegExp(flags.rows),
    rounds: Number(flags.rounds),
    batchMs: Number(flags.batch),
  });
  const run = {
    processor: `${cpus()[0].model.trim()}, ${cpus().length} cores`,
    isolated: flags.isolated,
    ...measurements,
  };
  if (flags.json) writeFileSync(flags.json, JSON.stringify(run, null, 1));
  const { text, isComplete } = report(run, flags.markdown);
  console.log(text);
  if (!isComplete) process.exitCode = 1;
});
