// npm test -- [--quick] [step ...]
import { parseArgs } from "node:util";
import { Failure, main, say } from "./lib/run.js";
import { setUpNodeModules } from "./lib/setup.js";
import { QUICK_STEPS, STEPS } from "./steps.js";

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" } },
  allowPositionals: true,
});
const steps = values.quick ? QUICK_STEPS : STEPS;
if (values.quick) process.env.TENSORPAD_BUILD ??= "dev";

await main(async () => {
  const all = Object.keys(steps);
  const chosen = positionals.length > 0 ? positionals : all;
  const unknown = chosen.find((name) => !all.includes(name));
  if (unknown) throw new Failure(`no step is called ${unknown}. Choose from ${all.join(", ")}.`);

  await setUpNodeModules();
  const failed = [];
  for (const name of chosen) {
    say(`--- ${name}`);
    const start = performance.now();
    try {
      await steps[name]();
      say(`${name} passed in ${((performance.now() - start) / 1000).toFixed(1)} s`);
    } catch (error) {
      say(error instanceof Failure ? error.message : error.stack);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Failure(`failed steps: ${failed.join(", ")}`);
  say("every step passed");
});
