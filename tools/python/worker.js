// Runs cases in one Python, and posts each cell's result as soon as it has it.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { loadPyodide } from "pyodide";
import { CORE_WASM } from "../build/core.js";
import { inRoot } from "../lib/paths.js";
import { pathOfPart } from "./bundles.js";
import { pythonModules } from "./modules.js";

const { install, instantiate } = await import(pathToFileURL(inRoot("build/python/host.js")));
const pyodide = await loadPyodide({
  stdLibURL: inRoot("build/python/python_stdlib.zip"),
  stdin: () => null,
  // What bypasses `sys.stdout`, as `tf.print` does, is in no recording.
  stdout() {},
  stderr() {},
});
const core = await instantiate(readFileSync(inRoot(CORE_WASM)));

/** docs/boundary.md gives a reply's layout. */
const HEADER_BYTES = 16;
const ERROR_TAG = 20;
/** The numbers of the table's functions that gave a result in this cell. */
const called = new Set();
let memory = new Uint8Array(0);

function invoke(number, ...rest) {
  const reply = core.invoke(number, ...rest);
  // Growing a memory detaches its views, which then have no length.
  if (memory.length === 0) memory = new Uint8Array(core.memory.buffer);
  if (memory[(reply >>> 0) + HEADER_BYTES] !== ERROR_TAG) called.add(number);
  return reply;
}

const catalog = JSON.parse(readFileSync(inRoot("build/python/bundles.json"), "utf8"));

function read(bundle) {
  const bytesOf = (part) => new Uint8Array(readFileSync(inRoot(pathOfPart(bundle, part))));
  return Object.fromEntries(Object.keys(catalog[bundle].sizes).map((part) => [part, bytesOf(part)]));
}

install(pyodide, {
  bundles: { catalog, read },
  core: { ...core, invoke },
  numpy: new Uint8Array(readFileSync(inRoot("build/python/numpy.zip"))),
  modules: pythonModules(),
  onTrap: (error) => parentPort.postMessage({ crash: error.stack }),
});
const runner = pyodide.pyimport("interpreter.cases");

parentPort.postMessage({ ready: true });
for (const { cells } of workerData) {
  runner.start_case();
  for (const cell of cells) {
    called.clear();
    const result = JSON.parse(runner.run(cell));
    parentPort.postMessage({ result, called: [...called] });
  }
}
