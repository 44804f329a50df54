// Runs conformance cases on the product. docs/conformance.md gives the formats.
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { build } from "../build/index.js";
import { write } from "../lib/files.js";
import { Failure, say } from "../lib/run.js";
import { buildHost } from "./runtime.js";

const CELL_SECONDS = 60;

/** Builds all that `runCases` needs. */
export async function prepare() {
  await build("python");
  await buildHost();
}

export function readLines(path) {
  try {
    const lines = readFileSync(path, "utf8").split("\n");
    return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
  } catch (error) {
    throw new Failure(`cannot read ${path} as JSON Lines: ${error.message}`);
  }
}

export const writeLines = (path, rows) => write(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));

/** The results of each case. A crash or a hang ends its own case, and a new Python takes the rest. */
export async function runCases(cases, cellSeconds = CELL_SECONDS) {
  return (await runWatched(cases, cellSeconds)).map(({ id, results }) => ({ id, results }));
}

/** As `runCases`, with `calls`: for each cell, the numbers of the table's functions that gave it a result. */
export async function runWatched(cases, cellSeconds = CELL_SECONDS) {
  const invalid = cases.findIndex((each) => !each?.cells?.every?.((cell) => typeof cell === "string"));
  if (invalid >= 0) throw new Failure(`case ${invalid + 1} has no "cells", a list of strings`);
  const rows = cases.map(({ id, cells }) => ({ id, cells, results: [], calls: [] }));
  const isOpen = (row) => row.results.length < row.cells.length;
  while (rows.some(isOpen)) {
    const error = await runUntilFailure(rows.filter(isOpen), cellSeconds);
    if (!error) break;
    const row = rows.find(isOpen);
    say(`${row.id}: ${error.message}`);
    while (isOpen(row)) row.results.push({ stdout: "", value: null, error });
  }
  return rows.map(({ id, results, calls }) => ({ id, results, calls }));
}

/** Fills in the rows' results, and gives the error that stopped it early, if any. */
function runUntilFailure(rows, cellSeconds) {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { workerData: rows });
  let current = 0;
  let watchdog;
  return new Promise((resolve, reject) => {
    const finish = (error) => {
      clearTimeout(watchdog);
      worker.removeAllListeners("message").removeAllListeners("exit");
      worker.terminate().then(() => resolve(error));
    };
    const crashed = (cause) => {
      if (watchdog) finish({ type: "Crash", message: cause });
      else reject(new Failure(`Python did not start: ${cause}`));
    };
    worker.on("error", (error) => crashed(error.message));
    worker.on("exit", () => crashed("Python ended"));
    worker.on("message", ({ result, called, crash }) => {
      if (crash) return crashed(crash);
      if (result) rows[current].calls.push(called);
      if (result && rows[current].results.push(result) === rows[current].cells.length) current += 1;
      if (current === rows.length) return finish();
      clearTimeout(watchdog);
      const timeout = { type: "Timeout", message: `a cell ran for more than ${cellSeconds} s` };
      watchdog = setTimeout(finish, cellSeconds * 1000, timeout);
    });
  });
}
