import { existsSync } from "node:fs";
import { join } from "node:path";
import { whenChanged } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { output, run, runPackage, say } from "../lib/run.js";
import { setUpRust, WASM_TARGET } from "../lib/setup.js";

export const CORE_WASM = "build/wasm/tensorpad_bg.wasm";

const FEATURES = [
  "simd",
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "reference-types",
  "multivalue",
];

/** Compiles the Rust core into build/wasm/. */
export async function buildCore(profile) {
  if (profile === "current" && existsSync(inRoot(CORE_WASM))) return;
  const release = profile !== "dev";
  setUpRust();
  run("cargo", ["build", "--lib", "--target", WASM_TARGET, ...(release ? ["--release"] : [])]);

  const metadata = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  const compiled = join(
    metadata.target_directory,
    WASM_TARGET,
    release ? "release" : "debug",
    "tensorpad.wasm",
  );
  await whenChanged({ name: "core", inputs: [compiled, import.meta.filename], outputs: [CORE_WASM] }, () => {
    run("wasm-bindgen", [
      compiled,
      "--target",
      "web",
      "--omit-default-module-path",
      "--out-dir",
      "build/wasm",
    ]);
    if (!release) return;
    say("optimizing the core");
    const features = FEATURES.map((feature) => `--enable-${feature}`);
    // Only a stack about to overflow reaches the first kilobyte, so small offsets may fold into loads.
    const passes = ["-Os", "--low-memory-unused", "--strip-producers"];
    runPackage("binaryen", "wasm-opt", [CORE_WASM, ...passes, ...features, "-o", CORE_WASM]);
  });
}
