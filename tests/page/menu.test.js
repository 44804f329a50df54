import assert from "node:assert/strict";
import { test } from "node:test";
import * as tf from "tensorpad";
import { catalogOf, isRandom } from "../../www/engine/catalog.ts";
import { search } from "../../www/workbench/search.ts";
import { startingStep } from "../../www/workbench/starters.ts";
import { engine, entries, run } from "./engine.js";

await tf.ready();

const catalog = catalogOf(entries);
const groups = search(catalog, "");
const BASE = [
  ["v", "Variable", { initial_value: "[1.0, 2.0]" }],
  ["h", "raw_ops.VarHandleOp", { dtype: "float32", shape: "[2]" }],
  ["", "raw_ops.AssignVariableOp", { resource: "h", value: "[1.0, 2.0]" }],
  ["x", "constant", { value: "[[1.0, 2.0], [3.0, 5.0]]" }],
];

function add(entry, mode) {
  const before = run(BASE, mode);
  const results = new Map(before.map((result) => [result.id, result]));
  const { name, op, args } = startingStep(entry, { steps: before.map(({ step }) => step), results });
  return run([...BASE, [name && "added", op, args]], mode).at(-1);
}

test("the menu holds every function, and puts the one that was meant first", () => {
  assert.equal(groups.flatMap(([, group]) => group).length, entries.length);
  const first = (query) => search(catalog, query)[0][1][0].name;
  assert.deepEqual(["set shape", "tf.reduceSum", "placeholder", "assign"].map(first), [
    "Tensor.set_shape",
    "reduce_sum",
    "compat.v1.placeholder",
    "Variable.assign",
  ]);
});

test("every function can be added in both modes, and the common ones work as they start", () => {
  const broken = [];
  for (const [heading, group] of groups) {
    for (const entry of group) {
      for (const mode of ["eager", "graph"]) {
        const { ran, status, failure } = add(entry, mode);
        const promised = !heading.startsWith("More") && (mode === "graph") === (heading === "Run a graph");
        if (promised && !ran) broken.push(`${entry.name}: ${status ?? failure.message}`);
      }
    }
  }
  assert.deepEqual(broken, []);
});

test("a class's own function is written with the class's module", () => {
  assert.equal(
    add(catalog.get("Generator.from_seed"), "eager").code.Python,
    "added = tf.random.Generator.from_seed(0)",
  );
});

test("each step's JavaScript gives on the package what the step shows", () => {
  const differing = [];
  let compared = 0;
  for (const entry of entries.filter((it) => !isRandom(it))) {
    const { step, outputs } = add(entry, "eager");
    const subject = outputs.at(-1)?.subject;
    if (!step.name || !subject || subject.facts) continue;
    const [, ...passages] = engine.program("JavaScript");
    let printed;
    try {
      new Function("tf", "console", passages.map(({ code }) => code).join("\n"))(tf, {
        log(text) {
          printed = text;
        },
      });
    } catch (error) {
      printed = String(error);
    }
    compared++;
    if (printed !== engine.printed(subject.tensor)) differing.push(`${passages.at(-1).code} gave ${printed}`);
  }
  assert.deepEqual(differing, []);
  assert.ok(compared > 100, `only ${compared} steps ran`);
});
