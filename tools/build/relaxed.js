// The relaxed module, which docs/boundary.md describes.
import { readFileSync } from "node:fs";
import { whenChanged, write } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { Failure, runPackage } from "../lib/run.js";
import { compileWasm } from "./cargo.js";

const WASM = "build/relaxed.wasm";
const SCRIPT = "build/wasm/relaxed.js";

// Its data and its stack lie in the core's memory, between the core's stack and the core's data.
const START = 2 ** 20;
const END = START + 64 * 1024;
const STACK_BYTES = 48 * 1024;

const linking = (...flags) => flags.map((flag) => `-Clink-arg=${flag}`);

/** What makes the core leave that room. */
export const CORE_LAYOUT = linking("--stack-first", `-zstack-size=${START}`, `--global-base=${END}`);
const LAYOUT = linking(
  "--import-memory",
  "--no-stack-first",
  `-zstack-size=${STACK_BYTES}`,
  `--global-base=${START}`,
);

export const compileRelaxed = () =>
  compileWasm("tensorpad-kernels", "release", {
    flags: ["--features", "relaxed"],
    rustc: ["-Ctarget-feature=+relaxed-simd", ...LAYOUT],
  });

/** The module is so small that it travels within the JavaScript, and needs no file on a user's server. */
export function embedRelaxed(compiled) {
  return whenChanged(
    { name: "relaxed", inputs: [compiled, import.meta.filename], outputs: [SCRIPT] },
    async () => {
      runPackage("binaryen", "wasm-opt", ["-Os", compiled, "--output", WASM]);
      const bytes = readFileSync(inRoot(WASM));
      if ((await endOf(bytes)) > END)
        throw new Failure("the relaxed module has outgrown its part of the memory");
      write(SCRIPT, `export default "${bytes.toString("base64")}";\n`);
      write(SCRIPT.replace(/js$/, "d.ts"), "declare const base64: string;\nexport default base64;\n");
    },
  );
}

/** Binaryen reads it, since Node 20 has no relaxed SIMD. */
async function endOf(bytes) {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(bytes);
  const global = module.getGlobal(binaryen.getExportInfo(module.getExport("__heap_base")).value);
  return binaryen.getExpressionInfo(binaryen.getGlobalInfo(global).init).value;
}
