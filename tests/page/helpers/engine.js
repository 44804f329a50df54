// The Workbench's engine, run in this process.
import { readFileSync } from "node:fs";
import { inRoot } from "../../../tools/lib/paths.js";
import { newDocument, newId } from "../../../www/document/format.ts";
import { createEngine } from "../../../www/engine/calls.ts";

export const engine = createEngine(() => {});
export const entries = await engine.start(readFileSync(inRoot("build/wasm/tensorpad_bg.wasm")));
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

/** The constant that the page makes of what a reader found. */
export function runValues({ data }) {
  const key = newId();
  const doc = newDocument({ steps: [{ name: "x", op: "constant", file: { key, name: "a file" } }] });
  return runBundle({ doc, attachments: new Map([[key, data]]) })[0];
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
