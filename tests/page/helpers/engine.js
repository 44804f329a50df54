// The Workbench's engine, run in this process.
import { readFileSync } from "node:fs";
import { MODULES, wasmOf } from "../../../tools/build/modules.js";
import { inRoot } from "../../../tools/lib/paths.js";
import { newDocument } from "../../../www/document/format.ts";
import { createEngine } from "../../../www/engine/calls.ts";
import { remediesFor } from "../../../www/workbench/fixes.ts";
import { thatWork } from "../../../www/workbench/mending.ts";
import { feedsOf } from "../../../www/workbench/start/values.ts";

export const engine = createEngine(() => {});
export const entries = await engine.start(readFileSync(inRoot("build/wasm/tensorpad_bg.wasm")));
for (const module of MODULES) engine.provide(module, readFileSync(inRoot(wasmOf(module))));
export const source = async (name, ...args) => engine[name](...args);

export function runBundle({ doc, attachments = new Map() }) {
  engine.attach(attachments, []);
  return engine.run({ mode: doc.mode, steps: doc.steps, halted: [] });
}

/** Each step is `[name, op, args, more]`. Gives the results, with each step beside its own. */
export function run(steps, mode = "eager") {
  const doc = newDocument({
    mode,
    steps: steps.map(([name, op, args, more]) => ({ name, op, args, ...more })),
  });
  return runBundle({ doc }).map((result, at) => ({ ...result, step: doc.steps[at] }));
}

export const tensorOf = (result) => result.outputs[0].subject.tensor;

export function textsOf(result) {
  const tensor = tensorOf(result);
  return engine.texts(
    tensor,
    0,
    tensor.shape.reduce((size, next) => size * next, 1),
  );
}

export const numbersOf = (result) => textsOf(result).map(Number);

export const attempt = (work) => engine.attempt({ ...work, halted: [] });

/** The fixes that the page offers for one of the results of `run`. */
export function offeredFixes(results, { step, ...result }, mode = "eager") {
  const steps = results.map((it) => it.step);
  const feeds = feedsOf(steps.slice(0, steps.indexOf(step)));
  return thatWork(remediesFor(step, result, feeds), { mode, steps }, step, attempt);
}

/** The steps of `run`, with a fix made to one of them. Gives its new place too. */
export function withFix(steps, at, { step, before }) {
  const [name, op, args, more] = steps[at];
  const mended = { name, op, args, ...step };
  const added = before ? [["added", before.step.op, before.step.args]] : [];
  const fields = before ? { ...mended.args, [before.parameter]: "added" } : mended.args;
  return [steps.toSpliced(at, 1, ...added, [mended.name, mended.op, fields, more]), at + added.length];
}
