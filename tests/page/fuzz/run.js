// npm run fuzz:page -- [--seconds N] [--from NUMBER] [TARGET...]
import { parseArgs } from "node:util";
import { build } from "../../../tools/build/index.js";
import { buildModules } from "../../../tools/build/modules.js";
import { write } from "../../../tools/lib/files.js";

/** Of the processor's time, so that a busy machine does not count. */
const SLOW_SECONDS = 1;

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "120" }, from: { type: "string", default: "0" } },
  allowPositionals: true,
});
await build("core");
await buildModules(process.env.TENSORPAD_BUILD);
const { TARGETS } = await import("./targets.js");
const { tryInput } = await import("./round.js");

for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
  const counts = { read: 0, refused: 0, faults: 0 };
  const kinds = new Set();
  const end = Date.now() + 1000 * values.seconds;
  for (let number = Number(values.from); Date.now() < end; number++) {
    const start = process.cpuUsage();
    const { input, outcome } = await tryInput(TARGETS[name], number);
    const isSlow = process.cpuUsage(start).user > SLOW_SECONDS * 1e6;
    const fault = outcome instanceof Error ? String(outcome) : isSlow && `It took over ${SLOW_SECONDS} s.`;
    counts[fault ? "faults" : outcome]++;
    const kind =
      fault && (isSlow ? fault + Math.min(counts.faults, 8) : fault.replace(/\d+/g, "").slice(0, 50));
    if (!kind || kinds.has(kind)) continue;
    kinds.add(kind);
    write(`build/fuzz/${name}-${number}`, Buffer.from(input, "latin1"));
    console.log(`build/fuzz/${name}-${number}: ${fault.slice(0, 200)}`);
    process.exitCode = 1;
  }
  console.log(name, counts);
}
