import { copyFileSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { filesIn, remove, whenChanged, write } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { runPackage, say } from "../lib/run.js";
import { CORE_WASM } from "./core.js";
import { MODULES, wasmOf } from "./modules.js";

const INPUTS = ["js", "build/wasm", ...MODULES.map(wasmOf), import.meta.filename];

/** Writes dist/: one module, one for each subpath, their wasm files, and the declarations. */
export async function buildPackage() {
  await buildModule();
  await whenChanged(
    { name: "declarations", inputs: INPUTS, outputs: ["dist/index.d.ts"] },
    writeDeclarations,
  );
}

/** Writes the package without its declarations, which is all that the page's console needs. */
export function buildModule() {
  return whenChanged({ name: "module", inputs: INPUTS, outputs: ["dist/index.js"] }, async () => {
    say("building the package");
    remove("dist");
    const { build } = await import("esbuild");
    await build({
      entryPoints: ["index", ...MODULES].map((name) => inRoot(`js/${name}.ts`)),
      // A subpath must reach the one core that there is.
      plugins: [{ name: "one-core", setup: keepIndexApart }],
      outdir: inRoot("dist"),
      bundle: true,
      format: "esm",
      target: "es2022",
      minify: true,
      // Node prints the whole line of an uncaught error.
      lineLimit: 500,
    });
    copyFileSync(inRoot(CORE_WASM), inRoot("dist/tensorpad.wasm"));
    for (const name of MODULES) copyFileSync(inRoot(wasmOf(name)), inRoot(`dist/${name}.wasm`));
  });
}

function keepIndexApart({ onResolve }) {
  onResolve({ filter: /^\.\/index\.js$/ }, ({ path, importer }) =>
    MODULES.includes(basename(importer, ".ts")) ? { path, external: true } : undefined,
  );
}

/** Leaves out those that a user's compiler never reaches. */
function writeDeclarations() {
  runPackage("typescript", "tsc", ["--project", "js/tsconfig.json"]);
  const declarationsIn = (folder) => filesIn(folder).filter((name) => name.endsWith(".d.ts"));
  for (const file of declarationsIn("js/generated"))
    write(join("dist/generated", basename(file)), readFileSync(file));
  const reached = new Set(["index", ...MODULES].map((name) => inRoot(`dist/${name}.d.ts`)));
  for (const file of reached) {
    for (const [, path] of readFileSync(file, "utf8").matchAll(/"(\.[^"]+)\.js"/g)) {
      reached.add(join(dirname(file), `${path}.d.ts`));
    }
  }
  for (const file of declarationsIn("dist")) if (!reached.has(file)) remove(file);
}
