import { Failure } from "../lib/run.js";
import { setUpNodeModules } from "../lib/setup.js";
import { buildCore } from "./core.js";
import { generate } from "./generate.js";
import { buildPackage } from "./package.js";
import { buildSite } from "./site.js";

const STAGES = { core: buildCore, generate, package: buildPackage, site: buildSite };
const PROFILES = ["release", "dev", "current"];

/**
 * Sets up, then runs the stages up to `last`, skipping those whose inputs have not changed.
 * The profile, which TENSORPAD_BUILD also sets, is `release`, `dev` (quick to compile, slow to run), or
 * `current`, which keeps the core that was built last.
 */
export async function build(last = "site", profile = process.env.TENSORPAD_BUILD ?? "release") {
  const names = Object.keys(STAGES);
  if (!names.includes(last))
    throw new Failure(`no stage is called ${last}. Choose from ${names.join(", ")}.`);
  if (!PROFILES.includes(profile))
    throw new Failure(`TENSORPAD_BUILD must be one of ${PROFILES.join(", ")}.`);
  await setUpNodeModules();
  for (const name of names.slice(0, names.indexOf(last) + 1)) await STAGES[name](profile);
}
