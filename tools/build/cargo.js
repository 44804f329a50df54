import { join } from "node:path";
import { output, runInBackground } from "../lib/run.js";
import { setUpRust, WASM_TARGET } from "../lib/setup.js";

/**
 * Compiles a crate as a wasm module, and gives the file's path. `flags` go to Cargo, and `rustc` to the compiler for
 * that crate alone.
 */
export async function compileWasm(crate, profile, { flags = [], rustc = [] } = {}) {
  setUpRust();
  // Cargo optimizes across crates only if it is not asked for a Rust library as well.
  const what = ["--package", crate, "--lib", "--crate-type", "cdylib", "--target", WASM_TARGET];
  await runInBackground("cargo", [
    "rustc",
    "--locked",
    ...what,
    "--profile",
    profile,
    ...flags,
    "--",
    ...rustc,
  ]);
  const metadata = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  const file = `${crate.replaceAll("-", "_")}.wasm`;
  return join(metadata.target_directory, WASM_TARGET, profile === "dev" ? "debug" : profile, file);
}
