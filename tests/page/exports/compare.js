// What the page shows of a document, and what its exports print, each as a list of tensors and errors.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as tf from "tensorpad";
import { inRoot } from "../../../tools/lib/paths.js";
import { readLines, writeLines } from "../../../tools/python/run-cases.js";
import { cellsOf, writeProgram } from "../../../www/files/programs.ts";
import { engine, runBundle } from "../helpers/engine.js";
import { throughNotebook } from "../helpers/jupyter.js";

const hex = (bytes) => Buffer.from(bytes).toString("hex");

/** Every NaN is alike, and a zero keeps its sign. */
const numbers = (values) => Array.from(values, (value) => (Object.is(value, -0) ? "-0" : String(value)));

const shown = (dtype, shape, cells) => `${dtype.replace(/^q/, "")} [${shape}] ${cells.join(" ")}`;

const STORED = { bool: Uint8Array, complex64: Float32Array, complex128: Float64Array };
const storedAs = (dtype) =>
  STORED[dtype] ??
  globalThis[
    `${/int64/.test(dtype) ? "Big" : ""}${dtype.replace(/^q?(.)/, (_, first) => first.toUpperCase())}Array`
  ];

const ofBytes = (dtype, shape, bytes, storage = dtype) =>
  shown(dtype, shape, numbers(new (storedAs(storage))(Uint8Array.from(bytes).buffer)));

function onThePage(tensor) {
  const { dtype, shape } = tensor;
  const count = shape.reduce((size, each) => size * each, 1);
  if (dtype.endsWith("float16"))
    return shown(dtype, shape, numbers(engine.sample(tensor, 0, [{ count, stride: 1 }])));
  const contents = engine.contents(tensor);
  return Array.isArray(contents)
    ? shown(dtype, shape, contents.map(hex))
    : ofBytes(dtype, shape, contents.bytes);
}

/** Runs a document in the engine. Gives what it shows, in the order in which a program prints, and its exports. */
export function exportsOf(bundle) {
  const { steps, mode } = bundle.doc;
  const results = runBundle(bundle);
  const [atOnce, failingWhenFed, fetched] = [[], [], []];
  for (const [at, { failure, ran, outputs, code }] of results.entries()) {
    const { op } = steps[at];
    // A field that cannot be read has no code, and `set_shape` shows a tensor that it did not make.
    if (!code || (!failure && op.endsWith("set_shape"))) continue;
    const tensors = outputs.filter(
      (it) =>
        it.subject &&
        // The programs' side gathers only ordinary tensors.
        !it.subject.composite &&
        it.dtype !== "resource" &&
        !/VarHandleOp|Assign\w*VariableOp|DestroyResourceOp|\.handle$/.test(op),
    );
    if (failure) (ran ? failingWhenFed : atOnce).push(failure.class);
    else
      (mode === "eager" || op === "Session.run" ? atOnce : fetched).push(
        ...tensors.map((it) => onThePage(it.subject.tensor)),
      );
  }
  const python = engine.program("Python");
  return {
    page: [...atOnce, ...failingWhenFed, ...fetched],
    script: writeProgram(python, "#"),
    cells: throughNotebook(cellsOf(python)).flatMap(({ kind, source }) => (kind === "code" ? source : [])),
    module: writeProgram(engine.program("JavaScript"), "//"),
    lines: results.map(({ code }) => code),
  };
}

const ERROR = /^(\w+Error): /;
const AsyncFunction = (async () => {}).constructor;

/** The package cannot go back to eager mode, so the graphs must come last. */
export async function printedByModule(module) {
  await tf.ready();
  tf.resetDefaultGraph();
  const printed = [];
  function log(value) {
    if (value instanceof Error) printed.push(value instanceof tf.TensorpadError ? value.name : String(value));
    else if (value instanceof tf.Tensor || value instanceof tf.Variable) {
      const { dtype, shape } = value;
      if (dtype !== "resource")
        printed.push(shown(dtype, shape, dtype === "string" ? value.data().map(hex) : numbers(value.data())));
    } else if (Array.isArray(value) || value?.constructor === Object) Object.values(value).forEach(log);
  }
  try {
    const body = module.replace('import * as tf from "tensorpad";', '"use strict";');
    await new AsyncFunction("tf", "console", "String", body)(tf, { log }, (value) => value);
  } catch (error) {
    printed.push(`stopped by ${error}`);
  }
  return printed;
}

/** A first cell, whose `print` writes every bit of each tensor. A session gives NumPy's values and bytes. */
const PYTHON_PRINT = `
def print(*values, sep=None):
    import builtins as b, json, numpy as np, tensorflow as tf
    for value in values:
        if b.isinstance(value, (b.list, b.tuple, b.dict)):
            print(*(value.values() if b.isinstance(value, b.dict) else value))
        elif b.isinstance(value, b.str):
            b.print(json.dumps(value))
        elif b.isinstance(value, (tf.Tensor, tf.Variable, np.ndarray, np.generic, b.bytes)):
            name = "object" if b.isinstance(value, b.bytes) else value.dtype.name
            if name == "resource":
                continue
            if name in ("string", "object"):
                array = np.array(value.numpy() if name == "string" else value, dtype=b.object)
                b.print(json.dumps(["string", array.shape, [cell.hex() for cell in array.flat]]))
                continue
            array = np.asarray(value)
            name = array.dtype.names[0] if array.dtype.names else name
            if name.endswith("float16"):
                array = array.astype(np.float32)
            b.print(json.dumps([name, array.shape, array.tobytes().hex()]))
`;

const printedIn = (results) =>
  results.flatMap(({ stdout, error }) => [
    ...stdout
      .split("\n")
      .filter(Boolean)
      .flatMap((line) => {
        const value = JSON.parse(line);
        if (typeof value === "string") return value.match(ERROR)?.[1] ?? [];
        const [dtype, shape, cells] = value;
        if (dtype === "string") return shown(dtype, shape, cells);
        return ofBytes(dtype, shape, Buffer.from(cells, "hex"), dtype.replace(/b?float16/, "float32"));
      }),
    ...(error ? [`stopped by ${error.type}: ${error.message}`] : []),
  ]);

/** What each list of cells prints in the notebook's Python, or with `runner` in another that reads and writes cases. */
export function printedByPython(programs, runner = [process.execPath, inRoot("tools/python/cases.js")]) {
  const folder = mkdtempSync(join(tmpdir(), "exports-"));
  const [cases, results] = ["cases", "results"].map((name) => join(folder, name));
  try {
    writeLines(
      cases,
      programs.map((cells, id) => ({ id, cells: [PYTHON_PRINT, ...cells] })),
    );
    execFileSync(runner[0], [...runner.slice(1), cases, results], { stdio: ["ignore", "ignore", "inherit"] });
    return readLines(results).map((row) => printedIn(row.results));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
