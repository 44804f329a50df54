// npm test -- [step ...]
import { Failure, main, say } from "./lib/run.js";
import { setUpNodeModules } from "./lib/setup.js";
import { STEPS } from "./steps.js";

await main(async () => {
  const all = Object.keys(STEPS);
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
  const unknown = chosen.find((name) => !all.includes(name));
  if (unknown) throw new Failure(`no step is called ${unknown}. Choose from ${all.join(", ")}.`);

  await setUpNodeModules();
  const failed = [];
  for (const name of chosen) {
    say(`--- ${name}`);
    const start = performance.now();
    try {
      await STEPS[name]();
      say(`${name} passed in ${((performance.now() - start) / 1000).toFixed(1)} s`);
    } catch (error) {
      say(error instanceof Failure ? error.message : error.stack);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Failure(`failed steps: ${failed.join(", ")}`);
  say("every step passed");
});
