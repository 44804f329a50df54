// Installs what the build and the tests need, without root, and skips what is there.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { filesIn, whenChanged, write } from "./files.js";
import { cache, cargoTools } from "./paths.js";
import { Failure, npm, output, run, say } from "./run.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const WASM_PACK_VERSION = "0.15.1";
const PYTHON_TOOLS = ["ruff==0.17.8", "mypy==2.5.0", "numpy==2.4.6"];

export function setUpNodeModules() {
  const stage = { name: "node-modules", inputs: ["package-lock.json"], outputs: ["node_modules"] };
  return whenChanged(stage, () => {
    say("installing the npm packages");
    // The npm that started this script passes its own flags on, as in `npm pack --dry-run`.
    const regardless = ["--include=dev", "--no-global", "--no-dry-run"];
    npm(["ci", ...regardless, "--ignore-scripts", "--no-audit", "--no-fund"]);
  });
}

export function setUpRust() {
  // It would take the place of .cargo/config.toml's flags, which switch SIMD128 on.
  delete process.env.RUSTFLAGS;
  const library = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  if (!library) throw new Failure("Rust is missing. Install it from https://rustup.rs and try again.");
  if (!existsSync(library)) addWithRustup("target", WASM_TARGET);
}

/** Builds tools/bindgen, unless the cache has this version of it, and gives the folder of its programs. */
export function setUpBindgen(features = []) {
  const hash = createHash("sha256");
  for (const file of filesIn("tools/bindgen")) hash.update(readFileSync(file));
  const target = join(cache, "bindgen", hash.digest("hex").slice(0, 16));
  const marker = join(target, ["built", ...features].join("-"));
  if (!existsSync(marker)) {
    say(`building wasm-bindgen's tools into ${target}. This takes about a minute, once.`);
    const flags = ["--locked", "--target-dir", target, "--features", features.join(",")];
    run("cargo", ["build", "--manifest-path", "tools/bindgen/Cargo.toml", ...flags]);
    write(marker, "");
  }
  return join(target, "debug");
}

export function setUpRustLinters() {
  if (!output("cargo", ["fmt", "--version"])) addWithRustup("component", "rustfmt");
  if (!output("cargo", ["clippy", "--version"])) addWithRustup("component", "clippy");
}

/** Puts wasm-pack, and the test runner that it looks for, on the PATH. */
export function setUpWasmPack() {
  process.env.PATH = [setUpBindgen(["test-tools"]), process.env.PATH].join(delimiter);
  if (output("wasm-pack", ["--version"]) === `wasm-pack ${WASM_PACK_VERSION}`) return;
  say(`building wasm-pack ${WASM_PACK_VERSION} into ${cargoTools}. This takes a few minutes, once.`);
  // It only starts other programs, so an optimized build would be time lost.
  const flags = ["--locked", "--debug", "--force", "--root", cargoTools];
  run("cargo", ["install", "wasm-pack", "--version", WASM_PACK_VERSION, ...flags], {
    env: { CARGO_PROFILE_DEV_DEBUG: "false" },
  });
}

function addWithRustup(kind, name) {
  if (!output("rustup", ["--version"])) {
    throw new Failure(`Rust's ${name} ${kind} is missing, and there is no rustup to add it with.`);
  }
  say(`adding Rust's ${name} ${kind}`);
  run("rustup", [kind, "add", name]);
}

/** The command that starts a Python 3 with pip. */
export function findPython() {
  const python = ["python3", "python", "py"].find((name) => output(name, ["-m", "pip", "--version"]));
  if (!python) throw new Failure("Python 3 with pip is missing. Install it and try again.");
  return python;
}

/** Runs Ruff or mypy, installing them first if need be. */
export function runPythonTool(tool, args) {
  const python = findPython();
  if (output(python, ["-c", "import sys; print(sys.version_info >= (3, 11))"]) !== "True") {
    throw new Failure(`the tests need Python 3.11 or later, and ${python} is older.`);
  }
  const folder = join(cache, "python-tools", [output(python, ["--version"]), ...PYTHON_TOOLS].join(" "));
  const marker = join(folder, "complete");
  if (!existsSync(marker)) {
    say(`installing ${PYTHON_TOOLS.join(", ")}`);
    run(python, ["-m", "pip", "install", "--quiet", "--upgrade", "--target", folder, ...PYTHON_TOOLS]);
    write(marker, "");
  }
  run(python, ["-m", tool, ...args], { env: { PYTHONPATH: folder } });
}
