// What the Workbench offers a learner, and what the lessons then say, through the page's own edits.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { newDocument } from "../../www/document/format.ts";
import { explain } from "../../www/errors/explain.ts";
import { LESSONS, lessonBundle } from "../../www/lessons/index.ts";
import { shortfall } from "../../www/lessons/lesson.ts";
import {
  inStepsNames,
  remediesForFailure,
  remediesForGradient,
  remediesForOrder,
} from "../../www/workbench/causes.ts";
import { thatWork } from "../../www/workbench/mending.ts";
import { withSteps } from "../../www/workbench/start/derivative.ts";
import { startingSteps } from "../../www/workbench/start/steps.ts";
import { catalog, store, workbench } from "./helpers/editing.js";
import { attempt, numbersOf, runBundle, source } from "./helpers/engine.js";

const { showSolution } = await import("../../www/lessons/solution.ts");

let attachments;
function open(bundle) {
  ({ attachments } = bundle);
  store.openNew(bundle);
}
const openSteps = (steps, mode) =>
  open({
    doc: newDocument({ mode, steps: steps.map(([name, op, args, more]) => ({ name, op, args, ...more })) }),
    attachments: new Map(),
  });
const stepOf = (name) => store.doc.peek().steps.find((step) => step.name === name);
const type = (name, args) =>
  workbench.updateStep(stepOf(name).id, { args: { ...stepOf(name).args, ...args } });
function worked() {
  const doc = store.doc.peek();
  return { steps: doc.steps, results: new Map(runBundle({ doc, attachments }).map((it) => [it.id, it])) };
}
const resultOf = (name) => worked().results.get(stepOf(name).id);
function verdict() {
  const { steps, results } = worked();
  return shortfall(LESSONS.find(({ id }) => id === store.doc.peek().lesson).exercise, steps, results, source);
}
function offers(step) {
  const now = worked();
  const result = now.results.get(step.id);
  const candidates = [
    ...(result.failure ? remediesForFailure(now, step, result) : []),
    ...(result.status ? remediesForOrder(now.steps, step, catalog) : []),
    ...result.notes.flatMap((note) => (note.sources ? remediesForGradient(now, step, note) : [])),
  ];
  return thatWork(candidates, store.doc.peek(), step, attempt);
}
/** Checks the step's buttons, and presses the first. */
async function press(name, labels) {
  const remedies = await offers(stepOf(name));
  assert.deepEqual(
    remedies.map(({ label }) => label),
    labels,
  );
  if (remedies.length > 0) workbench.applyRemedy(stepOf(name), remedies[0]);
}
const constant = (name, value, dtype = "") => [name, "constant", { value, dtype }];

test("the broadcasting lesson's fix corrects the reshape, and so solves it", async () => {
  open(lessonBundle("broadcasting"));
  await press("answer", ["Give `column` shape [2, 1]"]);
  assert.equal(stepOf("column").args.shape, "[2, 1]");
  assert.equal(await verdict(), null);
});

test("a broadcast is mended without an axis that neither operand had", async () => {
  for (const [a, b, labels, shape] of [
    ["2x3", "1x2", ["Give `b` shape [2, 1]"], [2, 3]],
    ["3x1", "2x3", ["Give `a` shape [3]"], [2, 3]],
    ["2x3x4", "[2]", ["Give `b` shape [2, 1, 1]"], [2, 3, 4]],
    ["2x2x3", "[2]", ["Give `b` shape [2, 1]", "Give `b` shape [2, 1, 1]"], [2, 2, 3]],
    ["2x3", "3x2", ["Transpose `b`"], [2, 3]],
  ]) {
    openSteps([
      ["a", "ones", { shape: a }],
      ["b", "ones", { shape: b }],
      ["y", "add", { x: "a", y: "b" }],
    ]);
    await press("y", labels);
    assert.deepEqual(resultOf("y").outputs[0].shape, shape);
  }
});

test("whole numbers are made floats where they were typed, and the verdict says what is so", async () => {
  open(lessonBundle("gradients"));
  type("w", { initial_value: "5" });
  assert.equal(await verdict(), "`answer` is waiting for `y`, which fails with an error.");
  await press("y", ["Make `w` float32", "Cast `squared` to float32"]);
  assert.equal(await verdict(), null);

  store.travel("undo");
  workbench.applyRemedy(stepOf("y"), (await offers(stepOf("y")))[1]);
  assert.match(await verdict(), /^`answer` is None\./);
  assert.match(resultOf("answer").notes[0].text, /Give it a float dtype/);
  await press("answer", ["Make `w` float32"]);
  assert.equal(await verdict(), null);
  type("answer", { target: "y", output_gradients: "[[" });
  assert.equal(await verdict(), "`answer` fails with an error.");
});

test("a fix in another step is withheld if it breaks a step that works", async () => {
  openSteps([
    constant("n", "[0, 1]"),
    constant("f", "[0.5, 1.5]"),
    ["y", "add", { x: "n", y: "f" }],
    ["picked", "gather", { params: "f", indices: "n" }],
  ]);
  await press("y", ["Cast `n` to float32", "Cast `f` to int32"]);
});

test("a gradient of None has a button only if that makes the gradient appear", async () => {
  const tape = ["t", "GradientTape", {}];
  const square = ["y", "square", { x: "x" }];
  const frozen = ["x", "Variable", { initial_value: "3.0", trainable: "False" }];
  for (const [steps, labels] of [
    [[constant("x", "3.0"), tape, square], ["Watch `x`"]],
    [[tape, constant("x", "3.0"), square], ["Watch `x`"]],
    [
      [constant("x", "3.0"), tape, square, ["", "GradientTape.watch", { self: "t", tensor: "x" }]],
      ["Watch `x`"],
    ],
    [
      [frozen, tape, square],
      ["Make `x` trainable", "Watch `x`"],
    ],
    [[constant("x", "3"), tape, square], ["Make `x` float32 and watch `x`"]],
    [
      [
        ["x", "Variable", { initial_value: "3" }],
        constant("k", "6"),
        tape,
        ["y", "multiply", { x: "x", y: "k" }],
      ],
      ["Make `x` and `k` float32"],
    ],
    [[constant("x", "3.0"), square, tape], []],
    [[constant("x", "3.0"), tape, ["y", "floor", { x: "x" }]], []],
  ]) {
    openSteps([...steps, ["g", "GradientTape.gradient", { self: "t", target: "y", sources: "x" }]]);
    assert.match(resultOf("g").notes[0].text, /gradient of None/);
    await press("g", labels);
    if (labels.length > 0) assert.deepEqual(numbersOf(resultOf("g")), [6]);
  }
});

test("the menu's `watch` starts its tape's block with the missed source, whatever is selected", () => {
  for (const name of ["w", "k", "tape", "y", "by_k", "answer"]) {
    open(lessonBundle("gradients"));
    const around = { ...worked(), catalog, selected: stepOf(name).id };
    const steps = withSteps(around.steps, startingSteps(catalog.get("GradientTape.watch"), around));
    workbench.change({ steps });
    assert.deepEqual(steps[steps.indexOf(stepOf("tape")) + 1].args, { self: "tape", tensor: "k" });
    assert.deepEqual(numbersOf(resultOf("by_k")), [9]);
  }
});

test("a name that stands below, or is missing, is told apart", async () => {
  const below = [constant("a", "2"), ["c", "square", { x: "a" }]];
  for (const x of ["c", "[c, c]"]) {
    openSteps([["y", "reduce_max", { input_tensor: x }], ...below]);
    assert.match(resultOf("y").status, /^`c` stands below this step/);
    await press("y", ["Move `c` above this step"]);
    assert.deepEqual(numbersOf(resultOf("y")), [4]);
  }
  openSteps([
    ["y", "square", { x: "c" }],
    ["c", "square", { x: "y" }],
  ]);
  await press("y", []);
  for (const [step, words] of [
    [["y", "square", { x: "y" }], /cannot use its own result/],
    [["y", "square", { x: "c" }], /^No step is called `c`\. Name a step/],
    [constant("y", "c", "int32"), /Name a step/],
    [constant("y", "hello"), /put it in quotes/],
    [["y", "strings.upper", { input: "hello" }], /put it in quotes/],
  ]) {
    openSteps([step]);
    assert.match(resultOf("y").status, words);
  }
});

test("an unfed placeholder goes by its step's name, and its fix keeps the other feeds", async () => {
  const hole = (name, feed) => [name, "compat.v1.placeholder", { dtype: "int32" }, { feed }];
  const sum = ["sum", "add", { x: "a", y: "b" }];
  const run = ["y", "Session.run", { fetches: "sum", feed_dict: "{a: 10}" }];
  openSteps([hole("spare", "0"), hole("a", "1"), hole("b", "2"), sum, run], "graph");
  assert.match(explain(inStepsNames(worked(), stepOf("y"), resultOf("y").failure), {}), /`b`/);
  await press("y", ["Feed `b` the values from its step"]);
  assert.deepEqual(numbersOf(resultOf("y")), [12]);
});

const EDITS = [
  ({ id }) => workbench.removeStep(id),
  ({ id }) => workbench.moveStep(id, -1),
  ({ id }, text) => workbench.renameStep(id, `other_${text.length}`),
  ({ id, args }, text) => workbench.updateStep(id, { args: { ...args, [Object.keys(args)[0]]: text } }),
  ({ id }, feed) => workbench.updateStep(id, { feed }),
  () => workbench.setMode(store.doc.peek().mode === "graph" ? "eager" : "graph"),
  (_, value) => workbench.addSteps([{ name: "answer", op: "constant", args: { value } }]),
];
const drawnEdits = fc.array(
  fc.tuple(fc.constantFrom(...EDITS), fc.nat(), fc.constantFrom("5", "[1.5, 2]", "", "answer", "[[")),
  { minLength: 1, maxLength: 5 },
);

for (const lesson of LESSONS) {
  test(`lesson ${lesson.id}: the solution solves it after any fix or edits, and one Undo takes it back`, async () => {
    const solves = async () => {
      const before = store.doc.peek();
      showSolution(lesson);
      assert.equal(await verdict(), null);
      store.travel("undo");
      assert.equal(store.doc.peek(), before);
    };
    const solvesAfterEachFix = async () => {
      await solves();
      for (const step of store.doc.peek().steps) {
        for (const remedy of await offers(step)) {
          workbench.applyRemedy(step, remedy);
          await solves();
          store.travel("undo");
        }
      }
    };
    open(lessonBundle(lesson.id));
    await solvesAfterEachFix();
    const property = fc.asyncProperty(drawnEdits, async (edits) => {
      open(lessonBundle(lesson.id));
      for (const [edit, at, text] of edits) {
        const { steps } = store.doc.peek();
        edit(steps[at % steps.length], text);
      }
      await solvesAfterEachFix();
    });
    await fc.assert(property, { seed: 11, numRuns: 8 });
  });
}
