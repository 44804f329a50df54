// The second modules, which docs/boundary.md describes. Each is a crate in the folder of its name.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { filesIn, remove, whenChanged } from "../lib/files.js";
import { cache, inRoot } from "../lib/paths.js";
import { run, runPackage, say } from "../lib/run.js";
import { setUpBindgen } from "../lib/setup.js";
import { compileWasm } from "./cargo.js";

export const MODULES = ["codecs", "regex"];

export const wasmOf = (module) => `build/${module}/tensorpad_${module}_bg.wasm`;

/** Writes build/NAME/ for each. They are always optimized, since they seldom change. */
export async function buildModules(profile) {
  for (const module of MODULES) {
    const sources = [`${module}/src`, `${module}/Cargo.toml`, import.meta.filename];
    const isRelease = profile === "release";
    const inputs = isRelease ? [...sources, "Cargo.toml", "Cargo.lock", ".cargo"] : sources;
    await whenChanged({ name: `module-${module}`, inputs, outputs: [wasmOf(module)] }, async () => {
      // Only a release waits for Cargo. Any other build takes what some checkout made of the same sources.
      const kept = keptAt(module, sources);
      if (isRelease || !existsSync(kept)) await compile(module, kept);
      else cpSync(kept, inRoot("build", module), { recursive: true });
    });
  }
}

function keptAt(module, sources) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesIn)) hash.update(basename(file)).update(readFileSync(file));
  return join(cache, "modules", `${module}-${hash.digest("hex").slice(0, 16)}`);
}

async function compile(module, kept) {
  const compiled = await compileWasm(`tensorpad-${module}`, "release", { flags: ["--features", "module"] });
  run(join(setUpBindgen(), "tensorpad-bindgen"), [compiled, `build/${module}`]);
  say(`optimizing ${wasmOf(module)}`);
  runPackage("binaryen", "wasm-opt", ["-Os", wasmOf(module), "--output", wasmOf(module)]);

  mkdirSync(join(cache, "modules"), { recursive: true });
  const partial = mkdtempSync(`${kept}-partial-`);
  cpSync(inRoot("build", module), partial, { recursive: true });
  if (existsSync(kept)) remove(partial);
  else renameSync(partial, kept);
}
