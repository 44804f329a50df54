// Runs cases in one Python, and posts each cell's result as soon as it has it.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { loadPyodide } from "pyodide";
import { CORE_WASM } from "../build/core.js";
import { inRoot } from "../lib/paths.js";
import { pythonModules } from "./runtime.js";

const { install, instantiate } = await import(pathToFileURL(inRoot("build/python/host.js")));
const pyodide = await loadPyodide({
  stdLibURL: inRoot("build/python/python_stdlib.zip"),
  stdin: () => null,
  // What bypasses `sys.stdout`, as `tf.print` does, is in no recording.
  stdout() {},
  stderr() {},
});
install(pyodide, {
  core: await instantiate(readFileSync(inRoot(CORE_WASM))),
  numpy: new Uint8Array(readFileSync(inRoot("build/python/numpy.zip"))),
  modules: pythonModules(),
  onTrap: (error) => parentPort.postMessage({ crash: error.stack }),
});
const runner = pyodide.pyimport("interpreter.cases");

parentPort.postMessage({ ready: true });
for (const { cells } of workerData) {
  runner.start_case();
  for (const cell of cells) parentPort.postMessage({ result: JSON.parse(runner.run(cell)) });
}
