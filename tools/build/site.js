import { whenChanged } from "../lib/files.js";
import { root } from "../lib/paths.js";
import { say } from "../lib/run.js";
import { writeNotebookFiles } from "../python/runtime.js";
import { packageCollector, writeLicences } from "./licences.js";
import { MODULES, wasmOf } from "./modules.js";

const INPUTS = [
  "index.html",
  "vite.config.js",
  "package-lock.json",
  "www",
  "js",
  "python",
  "tools",
  "build/wasm",
  ...MODULES.map(wasmOf),
  "build/python/bundles",
];

/** Writes site/: the page as plain files. */
export async function buildSite() {
  await whenChanged({ name: "site", inputs: INPUTS, outputs: ["site"] }, async () => {
    say("building the site");
    await writeNotebookFiles();
    const vite = await import("vite");
    const npmFolders = new Set();
    const plugins = () => [packageCollector(npmFolders)];
    const collecting = { plugins: plugins(), worker: { plugins } };
    await vite.build({ root, base: "./", logLevel: "warn", build: { outDir: "site" }, ...collecting });
    await writeLicences(npmFolders);
  });
}
