import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { generateJavaScript } from "../generate/javascript.js";
import { whenChanged, write } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { say } from "../lib/run.js";
import { generatePython } from "../python/generate.js";
import { CORE_WASM } from "./core.js";

/** Each takes the API table and writes its files. */
const GENERATORS = [generatePython, generateJavaScript];

/** Asks the built core for its API table, saves it as build/api.json, and writes the faces from it. */
export function generate() {
  const inputs = [CORE_WASM, "tools", "js/wire", "js/objects"];
  return whenChanged({ name: "generate", inputs, outputs: ["build/api.json"] }, async () => {
    say("generating the faces");
    const table = await describeCore();
    write("build/api.json", `${JSON.stringify(table, null, 1)}\n`);
    for (const generator of GENERATORS) await generator(table);
  });
}

async function describeCore() {
  // Node 20 cannot run TypeScript. The bundle also serves the scripts that host Python.
  const { build } = await import("esbuild");
  const outfile = inRoot("build/wire.js");
  await build({ entryPoints: [inRoot("js/wire/index.ts")], outfile, bundle: true, format: "esm" });
  const wire = await import(pathToFileURL(outfile));
  await wire.instantiate(readFileSync(inRoot(CORE_WASM)));
  return wire.describe();
}
