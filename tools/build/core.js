import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { whenChanged } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { run, runPackage, say } from "../lib/run.js";
import { setUpBindgen } from "../lib/setup.js";
import { compileWasm } from "./cargo.js";
import { CORE_LAYOUT, compileRelaxed, embedRelaxed } from "./relaxed.js";

/** The core, which the page, its Python, the package and the generators load. */
export const CORE_WASM = "build/wasm/tensorpad_bg.wasm";

// Below this level the core is 4% smaller, and a tiny call a tenth slower.
// Only a stack about to overflow reaches the first kilobyte, so small offsets may fold into loads.
const WASM_OPT_FLAGS = ["-Os", "--low-memory-unused"];

/** Compiles the Rust core into build/wasm/. Cargo mostly keeps one processor busy, so `meanwhile` gets the other. */
export async function buildCore(profile, meanwhile) {
  if (profile === "current" && existsSync(inRoot(CORE_WASM))) return meanwhile();
  const isDev = profile === "dev";
  const compile = async () => [
    await compileWasm("tensorpad", isDev ? "dev" : "release", { rustc: CORE_LAYOUT }),
    await compileRelaxed(),
  ];
  const outcomes = await Promise.allSettled([compile(), meanwhile().then(() => setUpBindgen())]);
  const failure = outcomes.find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;

  const [compiled, relaxed] = outcomes[0].value;
  await embedRelaxed(relaxed);
  await whenChanged({ name: "core", inputs: [compiled, import.meta.filename], outputs: [CORE_WASM] }, () => {
    run(join(setUpBindgen(), "tensorpad-bindgen"), [compiled, dirname(CORE_WASM)]);
    if (isDev) return;
    say(`optimizing ${CORE_WASM}`);
    runPackage("binaryen", "wasm-opt", [...WASM_OPT_FLAGS, CORE_WASM, "--output", CORE_WASM]);
  });
}
