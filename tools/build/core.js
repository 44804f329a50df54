import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { whenChanged } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { output, run, say } from "../lib/run.js";
import { setUpBindgen, setUpRust, WASM_TARGET } from "../lib/setup.js";
import { shrink } from "./shrink.js";

/** The whole core, which the page, its Python and the generators load. */
export const CORE_WASM = "build/wasm/tensorpad_bg.wasm";
const PACKAGE_WASM = "build/npm/tensorpad_bg.wasm";

/** Compiles the Rust core into build/wasm/. */
export async function buildCore(profile) {
  if (profile === "current" && existsSync(inRoot(CORE_WASM))) return;
  await compile(CORE_WASM, profile === "dev" ? "dev" : "release", []);
}

/** Compiles the core without what only the page needs, and gives its path. Only a release does so. */
export async function buildPackageCore(profile) {
  if (profile !== "release") return CORE_WASM;
  await compile(PACKAGE_WASM, "npm", ["--no-default-features"]);
  return PACKAGE_WASM;
}

async function compile(wasm, profile, flags) {
  setUpRust();
  run("cargo", ["build", "--locked", "--lib", "--target", WASM_TARGET, "--profile", profile, ...flags]);
  const metadata = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  const folder = profile === "dev" ? "debug" : profile;
  const compiled = join(metadata.target_directory, WASM_TARGET, folder, "tensorpad.wasm");
  const inputs = [
    compiled,
    ...["core", "shrink", "frames", "neighbours"].map((name) => `tools/build/${name}.js`),
  ];
  await whenChanged({ name: wasm === CORE_WASM ? "core" : "npm-core", inputs, outputs: [wasm] }, async () => {
    run(join(setUpBindgen(), "tensorpad-bindgen"), [compiled, dirname(wasm)]);
    if (profile === "dev") return;
    say(`optimizing ${wasm}`);
    await shrink(inRoot(wasm));
  });
}
