// Every public function, called with wrong and extreme arguments, gives a result or a typed error.
// SWEEP_SEED, SWEEP_CALLS (for each function) and SWEEP_ONLY (a pattern of names) make other draws.
// A call that takes SWEEP_PATIENCE seconds counts as a hang.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { isInJavaScript } from "../../../tools/generate/names.js";
import { inRoot } from "../../../tools/lib/paths.js";

const { SWEEP_SEED = 1, SWEEP_CALLS = 100, SWEEP_ONLY = "", SWEEP_PATIENCE = 60 } = process.env;

/** What JavaScript adds to the table, with the kinds of its arguments. `dispose` spoils shared ones, so it is last. */
const ADDED = [
  ["method", "Tensor.at", "index", "index"],
  ["method", "Tensor.item"],
  ["method", "Tensor.toJSON"],
  ["method", "Variable.at", "index"],
  ["method", "Variable.assignAt", "index", "tensor"],
  ["method", "GradientTape.record", "callback"],
  ["method", "Session.use", "callback"],
  ["constructor", "TensorShape", "partial_shape"],
  ["function", "tidy", "callback"],
  ["function", "keep", "tensors"],
  ["function", "dispose", "tensors"],
].map(([form, name, ...kinds]) => ({
  form,
  name,
  parameters: kinds.map((kind) => ({ kind, default: null })),
}));

/** Runs until the entries end, or one fails. */
function runWorker(entries) {
  const workerData = { entries, seed: Number(SWEEP_SEED), callsEach: Number(SWEEP_CALLS) };
  const worker = new Worker(new URL("worker.js", import.meta.url), { workerData });
  const outcome = { calls: 0 };
  const watchdog = setTimeout(() => {
    outcome.failure = "hangs";
    worker.terminate();
  }, 1000 * SWEEP_PATIENCE);
  worker.on("message", (message) => {
    Object.assign(outcome, message);
    if (message.call) outcome.calls++;
    watchdog.refresh();
  });
  worker.on("error", (error) => {
    outcome.failure = (error.cause ?? error).stack;
  });
  return new Promise((resolve) => worker.on("exit", () => resolve(outcome))).finally(() =>
    clearTimeout(watchdog),
  );
}

test("no call traps, hangs, leaks or changes the state when it fails", async (context) => {
  const table = JSON.parse(readFileSync(inRoot("build/api.json"), "utf8"));
  let entries = [...table.filter(isInJavaScript), ...ADDED].filter((entry) =>
    new RegExp(SWEEP_ONLY).test(entry.name),
  );
  const planned = entries.length * SWEEP_CALLS;
  const failures = [];
  let made = 0;
  while (entries.length > 0) {
    const { calls, started, call, failure } = await runWorker(entries);
    made += calls;
    if (!failure) break;
    assert.ok(started, failure);
    failures.push(`${call}\n${failure}`);
    entries = entries.slice(entries.findIndex((entry) => entry.name === started) + 1);
  }
  context.diagnostic(`${made} calls`);
  if (failures.length > 0) assert.fail(failures.join("\n\n"));
  assert.ok(made > planned / 2, `arguments could be drawn for only ${made} of ${planned} calls`);
});
