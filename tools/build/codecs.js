import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { whenChanged } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { output, run } from "../lib/run.js";
import { setUpBindgen, setUpRust, WASM_TARGET } from "../lib/setup.js";

/** The image decoders, which the page loads when an image is opened. */
export const CODECS_WASM = "build/codecs/tensorpad_codecs_bg.wasm";

/** Compiles codecs/ into build/codecs/. It seldom changes, so a `dev` build has its release too. */
export async function buildCodecs(profile) {
  if (profile === "current" && existsSync(inRoot(CODECS_WASM))) return;
  setUpRust();
  const flags = ["--package", "tensorpad-codecs", "--features", "page", "--target", WASM_TARGET];
  run("cargo", ["build", "--locked", "--release", ...flags]);
  const metadata = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  const compiled = join(metadata.target_directory, WASM_TARGET, "release", "tensorpad_codecs.wasm");
  await whenChanged({ name: "codecs", inputs: [compiled], outputs: [CODECS_WASM] }, () => {
    run(join(setUpBindgen(), "tensorpad-bindgen"), [compiled, dirname(CODECS_WASM)]);
  });
}
