import { copyFileSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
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
      lineLimit: 500,
      // wasm-bindgen's loader warns of calls that we do not make, and of a server's MIME type, which it survives.
      drop: ["console"],
    });
    copyFileSync(inRoot(wasm), inRoot("dist/tensorpad.wasm"));
    writeDeclarations();
  });
}

/** Leaves out those that a user's compiler never reaches. */
function writeDeclarations() {
  runPackage("typescript", "tsc", ["--project", "js/tsconfig.json"]);
  const declarationsIn = (folder) => filesIn(folder).filter((name) => name.endsWith(".d.ts"));
  for (const file of declarationsIn("js/generated"))
    write(join("dist/generated", basename(file)), readFileSync(file));
  const reached = new Set([inRoot("dist/index.d.ts")]);
  for (const file of reached) {
    for (const [, path] of readFileSync(file, "utf8").matchAll(/"(\.[^"]+)\.js"/g)) {
      reached.add(join(dirname(file), `${path}.d.ts`));
    }
  }
  for (const file of declarationsIn("dist")) if (!reached.has(file)) remove(file);
}
