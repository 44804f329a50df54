import assert from "node:assert/strict";
import { test } from "node:test";
import * as tf from "tensorpad";
import { catalogOf, isRandom, needsGraph } from "../../www/engine/catalog.ts";
import { WELCOME } from "../../www/lessons/welcome.ts";
import { search } from "../../www/workbench/search.ts";
import { startingSteps } from "../../www/workbench/start/steps.ts";
import { engine, entries, run } from "./helpers/engine.js";

await tf.ready();

const catalog = catalogOf(entries);
const groups = search(catalog, "");
const BASE = [
  ["v", "Variable", { initial_value: "[1.0, 2.0]" }],
  ["h", "raw_ops.VarHandleOp", { dtype: "float32", shape: "[2]" }],
  ["", "raw_ops.AssignVariableOp", { resource: "h", value: "[1.0, 2.0]" }],
  ["x", "constant", { value: "[[1.0, 2.0], [3.0, 5.0]]" }],
];

const DOCUMENTS = {
  "an empty document": [],
  "the first screen's document": WELCOME.steps.map(({ name, op, args }) => [name, op, args]),
  "a document with variables": BASE,
};

/** The results of the steps that choosing this entry adds. */
function add(entry, base = BASE, mode = "eager") {
  const before = run(base, mode);
  const results = new Map(before.map((result) => [result.id, result]));
  const added = startingSteps(entry, { catalog, steps: before.map(({ step }) => step), results });
  const steps = [...base, ...added.map(({ name, op, args }) => [name, op, args])];
  return run(steps, added.some(({ op }) => needsGraph(op)) ? "graph" : mode).slice(base.length);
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

function problemsOf(entry, ...where) {
  const problem = add(entry, ...where).find(({ ran, failure }) => !ran || failure);
  return problem ? `${entry.name}: ${problem.failure?.message ?? problem.status}` : [];
}

for (const [where, base] of Object.entries(DOCUMENTS)) {
  test(`every entry of the menu starts with a result in ${where}`, () =>
    assert.deepEqual(
      entries.flatMap((entry) => problemsOf(entry, base)),
      [],
    ));
}

test("every entry of the menu starts with a result in a graph", () =>
  assert.deepEqual(
    entries.flatMap((entry) => problemsOf(entry, [], "graph")),
    [],
  ));

test("a class's own function is written with the class's module", () => {
  assert.equal(
    add(catalog.get("Generator.from_seed"))[0].code.Python,
    "from_seed = tf.random.Generator.from_seed(0)",
  );
});

test("each step's JavaScript gives on the package what the step shows", () => {
  const differing = [];
  let compared = 0;
  for (const entry of entries.filter((it) => !isRandom(it) && !needsGraph(it.name))) {
    const { step, outputs } = add(entry).at(-1);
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
