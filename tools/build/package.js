import { copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { filesIn, remove, whenChanged, write } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { runPackage, say } from "../lib/run.js";
import { buildPackageCore } from "./core.js";

/** Writes dist/: one module, the wasm file beside it, and the declarations. */
export async function buildPackage(profile) {
  const wasm = await buildPackageCore(profile);
  const inputs = ["js", "build/wasm", wasm, import.meta.filename];
  return whenChanged({ name: "package", inputs, outputs: ["dist"] }, async () => {
    say("building the package");
    remove("dist");
    const { build } = await import("esbuild");
    await build({
      entryPoints: [inRoot("js/index.ts")],
      outdir: inRoot("dist"),
      bundle: true,
      format: "esm",
      target: "es2022",
      minify: true,
      // Node prints the whole line of an uncaught error.
      lineLimit: 200,
    });
    copyFileSync(inRoot(wasm), inRoot("dist/tensorpad.wasm"));
    runPackage("typescript", "tsc", ["--project", "js/tsconfig.json"]);
    for (const file of filesIn("js/generated").filter((name) => name.endsWith(".d.ts"))) {
      write(join("dist/generated", basename(file)), readFileSync(file));
    }
  });
}
