// Fetches and prepares what Python runs on, into build/python/.

import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
} from "node:fs";
import { join } from "node:path";
import { MODULES, wasmOf } from "../build/modules.js";
import { remove, whenChanged, write } from "../lib/files.js";
import { cache, inRoot } from "../lib/paths.js";
import { say } from "../lib/run.js";
import { pipDownload } from "./fetch.js";
import { pythonModules } from "./modules.js";

const REQUIREMENTS = "tools/python/requirements.txt";
const REPACK = "tools/python/repack.py";
const PACK_MODULES = "tools/python/pack_modules.py";
const MODULES_ZIP = "build/python/python_modules.zip";
const ARCHIVES = ["python_stdlib.zip", "numpy.zip", "numpy-licences.txt"];

/** Writes the archives of the standard library and of NumPy, with its licences. They are made once, and kept in the cache. */
export function setUpPython() {
  const inputs = [REQUIREMENTS, REPACK, "node_modules/pyodide/package.json"];
  const outputs = ARCHIVES.map((name) => `build/python/${name}`);
  return whenChanged({ name: "python-runtime", inputs, outputs }, async () => {
    const content = Buffer.concat(inputs.map((path) => readFileSync(inRoot(path))));
    const folder = join(cache, "python", createHash("sha256").update(content).digest("hex").slice(0, 16));
    if (!ARCHIVES.every((name) => existsSync(join(folder, name)))) await prepareArchives(folder);
    mkdirSync(inRoot("build/python"), { recursive: true });
    for (const name of ARCHIVES) copyFileSync(join(folder, name), inRoot("build/python", name));
  });
}

async function prepareArchives(folder) {
  say("fetching NumPy for Pyodide");
  mkdirSync(folder, { recursive: true });
  const scratch = mkdtempSync(join(folder, "partial-"));
  pipDownload(REQUIREMENTS, scratch);

  const { loadPyodide } = await import("pyodide");
  const pyodide = await loadPyodide();
  pyodide.FS.writeFile("numpy.whl", readFileSync(join(scratch, readdirSync(scratch)[0])));
  pyodide.runPython(readFileSync(inRoot(REPACK), "utf8"));
  for (const name of ARCHIVES) {
    write(join(scratch, name), pyodide.FS.readFile(name));
    renameSync(join(scratch, name), join(folder, name));
  }
  remove(scratch);
}

/** Writes what the notebook downloads, beside Pyodide's own files. */
export async function writeNotebookFiles() {
  await setUpPython();
  const modules = JSON.stringify(pythonModules());
  const inputs = [PACK_MODULES, "node_modules/pyodide/package.json"];
  await whenChanged(
    { name: "python-modules", inputs, outputs: [MODULES_ZIP], settings: modules },
    async () => {
      const { loadPyodide } = await import("pyodide");
      const pyodide = await loadPyodide({ stdLibURL: inRoot("build/python/python_stdlib.zip") });
      pyodide.runPython(readFileSync(inRoot(PACK_MODULES), "utf8"));
      pyodide.globals.get("pack")(modules);
      write(MODULES_ZIP, pyodide.FS.readFile("modules.zip"));
    },
  );
}

/** Bundles python/host/ with the core's loader, since Node 20 cannot run TypeScript. */
export function buildHost() {
  const outfile = inRoot("build/python/host.js");
  const inputs = [
    "python/host",
    "js/wire",
    "build/wasm/tensorpad.js",
    "build/wasm/relaxed.js",
    ...MODULES.map(wasmOf),
  ];
  return whenChanged({ name: "python-host", inputs, outputs: [outfile] }, async () => {
    const { build } = await import("esbuild");
    await build({ entryPoints: [inRoot("python/host/index.ts")], outfile, bundle: true, format: "esm" });
  });
}
