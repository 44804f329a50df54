// A variable's History is what the core did to it.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { engine, run, textsOf } from "./helpers/engine.js";

const SIZE = 14;
const vector = (at, value) =>
  `[${Array.from({ length: SIZE }, (_, cell) => (cell === at ? `${value}.0` : "0.0"))}]`;
const handle = (name, shared_name) => [
  name,
  "raw_ops.VarHandleOp",
  { dtype: "float32", shape: `[${SIZE}]`, shared_name },
];
const cellsOf = ({ tensor }) => engine.texts(tensor, 0, SIZE);
const historyOf = (result) => result.outputs[0].subject?.history ?? [];

const START = [
  ["v", "Variable", { initial_value: vector(0, 1) }],
  ["w", "Variable", { initial_value: "v" }],
  ["h", "Variable.handle", { self: "v" }],
  handle("a", "one"),
  handle("b", "one"),
  handle("c", "other"),
  ["sgd", "compat.v1.train.GradientDescentOptimizer", { learning_rate: "0.5" }],
];
/** What reads each of the first six. */
const RESOURCES = ["v.handle", "w.handle", "h", "a", "b", "c"];

const write = fc
  .tuple(fc.constantFrom("v", "w"), fc.constantFrom(...RESOURCES), fc.nat(SIZE - 1), fc.nat(3))
  .chain(([self, resource, at, number]) => {
    const value = vector(at, number);
    const sparse = { self, indices: `[[${at}]]`, updates: `[${number}.0]` };
    return fc.constantFrom(
      ["", "Variable.assign", { self, value }],
      ["", "Variable.assign", { self, value: "w" }],
      ["", "Variable.assign", { self, value: "[1.0]" }],
      ["", "Variable.assign_add", { self, delta: value }],
      ["", "Variable.scatter_nd_add", sparse],
      ["", "Variable.scatter_nd_update", sparse],
      ["", "Variable.scatter_nd_update", { self, indices: `[[${at}], [99]]`, updates: "[7.0, 7.0]" }],
      ["", "compat.v1.assign_sub", { ref: self, value }],
      ["", "raw_ops.AssignVariableOp", { resource, value }],
      ["", "raw_ops.AssignSubVariableOp", { resource, value }],
      ["", "raw_ops.DestroyResourceOp", { resource }],
      ["", "Optimizer.apply_gradients", { self: "sgd", grads_and_vars: `[(${value}, ${self})]` }],
      ["", "add", { x: self, y: value }],
    );
  });

/** What each variable holds after these steps, by reading it. Null where it has no value. */
function valuesAfter(steps) {
  const reads = RESOURCES.map((resource) => ["", "raw_ops.ReadVariableOp", { resource, dtype: "float32" }]);
  return run([...steps, ...reads])
    .slice(steps.length)
    .map((result) => (result.ran ? textsOf(result) : null));
}

test("each History matches runs of the document cut after each step", () => {
  const writers = new Set();
  const property = fc.property(fc.array(write, { minLength: 3, maxLength: 7 }), (writes) => {
    const steps = [...START, ...writes];
    const results = run(steps);
    assert.deepEqual(
      results.filter(({ status }) => status),
      [],
    );
    const histories = RESOURCES.map((_, at) => {
      // A handle whose variable ends without a value has nothing to inspect.
      if (!results[at].outputs[0].subject) return null;
      return historyOf(results[at]).map((entry) => ({
        ...entry,
        at: results.findIndex(({ id }) => id === entry.step),
        cells: entry.isDestroyed ? null : cellsOf(entry),
      }));
    });
    const isOld = results.slice(0, 2).map(({ outputs }) => !!outputs[0].subject.replacedBy);
    const hasChanged = ([first, ...later]) =>
      later.some(({ cells }) => String(cells) !== String(first.cells));
    assert.deepEqual(isOld, histories.slice(0, 2).map(hasChanged));

    for (let cut = START.length; cut <= steps.length; cut++) {
      for (const [which, value] of valuesAfter(steps.slice(0, cut)).entries()) {
        const entry = histories[which]?.findLast(({ at }) => at < cut);
        if (histories[which])
          assert.deepEqual(entry?.cells ?? null, value, `${RESOURCES[which]} after ${cut}`);
        else if (cut === steps.length) assert.equal(value, null);
      }
    }
    for (const history of histories) {
      for (const [time, { at, cells, changed }] of history?.entries() ?? []) {
        writers.add(steps[at][1]);
        const before = history[time - 1]?.cells;
        if (!before || !cells) continue;
        const differing = [...cells.keys()].filter((cell) => cells[cell] !== before[cell]);
        assert.deepEqual(changed, { count: differing.length, first: differing.slice(0, 12) });
      }
    }
  });
  fc.assert(property, { seed: 11, numRuns: 60 });
  assert.ok(!writers.has("add"));
  for (const op of ["Optimizer.apply_gradients", "raw_ops.AssignSubVariableOp", "Variable.scatter_nd_add"])
    assert.ok(writers.has(op), op);
});

test("in a graph, History holds what the document's session did", () => {
  const [v] = run(
    [
      ["v", "Variable", { initial_value: "4.0" }],
      ["loss", "square", { x: "v" }],
      ["sgd", "compat.v1.train.GradientDescentOptimizer", { learning_rate: "0.25" }],
      ["train", "Optimizer.minimize", { self: "sgd", loss: "loss" }],
      ...["loss", "train", "train"].map((fetches) => ["", "Session.run", { fetches }]),
    ],
    "graph",
  );
  assert.deepEqual(
    historyOf(v).map(({ label, tensor }) => [label, ...engine.texts(tensor, 0, 1)]),
    [
      ["initial value", "4"],
      ["`run`", "2"],
      ["`run`", "1"],
    ].map(([label, text]) => [label, `${text}.0`]),
  );
});
