import { Failure } from "../lib/run.js";
import { setUpNodeModules } from "../lib/setup.js";
import { fetchBundles, writeBundles } from "../python/bundles.js";
import { setUpPython } from "../python/runtime.js";
import { buildCore } from "./core.js";
import { generate } from "./generate.js";
import { buildModules } from "./modules.js";
import { buildModule, buildPackage } from "./package.js";
import { buildSite } from "./site.js";

/** What each target needs after the core. */
const TARGETS = {
  core: [],
  generate: [generate],
  python: [generate, buildModules, writeBundles],
  package: [generate, buildModules, buildPackage],
  site: [generate, buildModules, buildModule, writeBundles, buildSite],
  all: [generate, buildModules, buildPackage, writeBundles, buildSite],
};
const PROFILES = ["release", "dev", "current"];

/**
 * Sets up, then builds a target, skipping the stages whose inputs have not changed.
 * The profile, which TENSORPAD_BUILD also sets, is `release`, `dev` (quick to compile, slow to run), or
 * `current`, which keeps the core that was built last.
 */
export async function build(target = "all", profile = process.env.TENSORPAD_BUILD ?? "release") {
  const names = Object.keys(TARGETS);
  if (!names.includes(target))
    throw new Failure(`no target is called ${target}. Choose from ${names.join(", ")}.`);
  if (!PROFILES.includes(profile))
    throw new Failure(`TENSORPAD_BUILD must be one of ${PROFILES.join(", ")}.`);
  await buildCore(profile, async () => {
    await setUpNodeModules();
    if (!TARGETS[target].includes(writeBundles)) return;
    await setUpPython();
    await fetchBundles();
  });
  for (const stage of TARGETS[target]) await stage(profile);
}
