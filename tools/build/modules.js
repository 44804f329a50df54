// The second modules, which docs/boundary.md describes. Each is a crate in the folder of its name.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { filesIn, remove, whenChanged } from "../lib/files.js";
import { cache, inRoot } from "../lib/paths.js";
import { output, run, runPackage, say } from "../lib/run.js";
import { setUpBindgen, setUpRust, WASM_TARGET } from "../lib/setup.js";

export const MODULES = ["codecs", "regex"];

export const wasmOf = (module) => `build/${module}/tensorpad_${module}_bg.wasm`;

/** Writes build/NAME/ for each. They are always optimized, since they seldom change. */
export async function buildModules(profile) {
  for (const module of MODULES) {
    const sources = [`${module}/src`, `${module}/Cargo.toml`, import.meta.filename];
    const isRelease = profile === "release";
    const inputs = isRelease ? [...sources, "Cargo.toml", "Cargo.lock", ".cargo"] : sources;
    await whenChanged({ name: `module-${module}`, inputs, outputs: [wasmOf(module)] }, () => {
      // Only a release waits for Cargo. Any other build takes what some checkout made of the same sources.
      const kept = keptAt(module, sources);
      if (isRelease || !existsSync(kept)) compile(module, kept);
      else cpSync(kept, inRoot("build", module), { recursive: true });
    });
  }
}

function keptAt(module, sources) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesIn)) hash.update(basename(file)).update(readFileSync(file));
  return join(cache, "modules", `${module}-${hash.digest("hex").slice(0, 16)}`);
}

function compile(module, kept) {
  setUpRust();
  const flags = ["--package", `tensorpad-${module}`, "--features", "module", "--target", WASM_TARGET];
  run("cargo", ["build", "--locked", "--release", ...flags]);
  const metadata = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  const compiled = join(metadata.target_directory, WASM_TARGET, "release", `tensorpad_${module}.wasm`);
  run(join(setUpBindgen(), "tensorpad-bindgen"), [compiled, `build/${module}`]);
  say(`optimizing ${wasmOf(module)}`);
  runPackage("binaryen", "wasm-opt", ["-Os", wasmOf(module), "--output", wasmOf(module)]);

  mkdirSync(join(cache, "modules"), { recursive: true });
  const partial = mkdtempSync(`${kept}-partial-`);
  cpSync(inRoot("build", module), partial, { recursive: true });
  if (existsSync(kept)) remove(partial);
  else renameSync(partial, kept);
}
