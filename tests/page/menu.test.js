import assert from "node:assert/strict";
import { test } from "node:test";
import { catalogOf } from "../../www/engine/catalog.ts";
import { WELCOME } from "../../www/lessons/welcome.ts";
import { MEANINGS } from "../../www/workbench/meanings.ts";
import { search } from "../../www/workbench/search.ts";
import { withSteps } from "../../www/workbench/start/derivative.ts";
import { startingSteps } from "../../www/workbench/start/steps.ts";
import { entries, run, textsOf } from "./helpers/engine.js";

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

/** The results of the steps that choosing this entry adds, with the step of this name selected. */
function add(entry, base = BASE, mode = "eager", name = undefined) {
  const before = run(base, mode);
  const results = new Map(before.map((result) => [result.id, result]));
  const old = before.map(({ step }) => step);
  const selected = old.find((step) => step.name === name)?.id;
  const added = startingSteps(entry, { catalog, steps: old, results, selected });
  const steps = withSteps(old, added);
  const after = run(
    steps.map(({ name, op, args }) => [name, op, args]),
    added.some(({ op }) => catalog.get(op).nature === "needs_graph") ? "graph" : mode,
  );
  return after.filter((_, at) => !old.includes(steps[at]));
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

test("a function of matrices or floats passes over a latest step that it cannot take", () => {
  const names = ["matmul", "linalg.svd", "linalg.qr", "linalg.trace", "nn.dropout", "nn.softmax"];
  for (const args of [{ shape: "[2]" }, { shape: "[]" }, { shape: "[4, 4, 3]", dtype: "uint8" }])
    assert.deepEqual(
      names.flatMap((name) => problemsOf(catalog.get(name), [["x", "ones", args]])),
      [],
    );
});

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

test("the words and symbols that learners type find their function first", () => {
  const expected = {
    derivative: "GradientTape.gradient",
    deriv: "GradientTape.gradient",
    slope: "GradientTape.gradient",
    gradient: "GradientTape.gradient",
    "+": "add",
    "a + b": "add",
    "-": "subtract",
    "*": "multiply",
    "/": "divide",
    "@": "matmul",
    "**": "pow",
    "x**2": "pow",
    "+=": "Variable.assign_add",
    mean: "reduce_mean",
    Average: "reduce_mean",
    sum: "reduce_sum",
    max: "reduce_max",
    dot: "matmul",
    random: "random.uniform",
    type: "cast",
    convert: "cast",
    slice: "slice",
    "square root": "sqrt",
    "softmax cross-entropy": "nn.softmax_cross_entropy_with_logits",
    "one-hot": "one_hot",
    "a-b": "subtract",
    "tf.reshape()": "reshape",
  };
  const found = Object.keys(expected).map((query) => [query, search(catalog, query)[0]?.[1][0].name]);
  assert.deepEqual(Object.fromEntries(found), expected);
  assert.deepEqual(
    MEANINGS.filter(({ name }) => catalog.get(name)?.name !== name),
    [],
  );
});

const X = ["x", "constant", { value: "3.0" }];
const W = ["w", "Variable", { initial_value: "5.0" }];
const SQUARE = ["y", "square", { x: "x" }];
const PRODUCT = ["z", "multiply", { x: "y", y: "w" }];
const TAPE = ["t", "GradientTape", {}];
const ASKED = ["g", "GradientTape.gradient", { self: "t", target: "y", sources: "x" }];
const WATCH = ["", "GradientTape.watch", { self: "t", tensor: "x" }];

/** The steps, the selected one, the slope, and the last parts of the names of the functions added. */
const DERIVATIVES = {
  "a formula of a constant": [[X, SQUARE], "y", 6, "GradientTape watch gradient"],
  "a formula of a variable": [[X, SQUARE, W, PRODUCT], "z", 9, "GradientTape gradient"],
  "an earlier step": [[X, SQUARE, W, PRODUCT], "y", 6, "GradientTape watch gradient"],
  "what a selected source leads to": [[X, SQUARE, W, PRODUCT], "x", 30, "GradientTape watch gradient"],
  "the square of a lone tensor": [[X], "x", 6, "GradientTape watch square gradient"],
  "a formula within a tape": [[X, TAPE, SQUARE], "y", 6, "watch gradient"],
  "a formula within a scope": [
    [X, ["", "name_scope", { name: "s" }], SQUARE, ["", "end", {}], ["u", "square", { x: "y" }]],
    "u",
    108,
    "GradientTape watch gradient",
  ],
  "a gradient": [[X, TAPE, WATCH, SQUARE, ASKED], "g", 2, "GradientTape watch gradient"],
};

for (const [what, [base, selected, slope, actions]] of Object.entries(DERIVATIVES)) {
  test(`adding a gradient differentiates ${what}`, () => {
    const added = add(catalog.get("GradientTape.gradient"), base, "eager", selected);
    assert.equal(added.map(({ step }) => step.op.split(".").at(-1)).join(" "), actions);
    assert.equal(Number(textsOf(added.at(-1))), slope);
  });
}

test("other steps start from the selected one too, and invent no tensor", () => {
  const base = [
    X,
    SQUARE,
    W,
    PRODUCT,
    ["b", "less", { x: "x", y: "[1, 5]" }],
    ["s", "constant", { value: '"a"' }],
  ];
  for (const [op, selected] of [
    ["GradientTape.jacobian", "z"],
    ["GradientTape.watch", "y"],
    ["gradients", "y"],
    ["Optimizer.minimize", "z"],
    ["logical_not", "b"],
    ["unique", "b"],
    ["strings.upper", "s"],
  ]) {
    const added = add(catalog.get(op), base, "eager", selected);
    assert.ok(Object.values(added.at(-1).step.args).includes(selected), op);
    assert.ok(
      added.every(({ ran, step }) => ran && !/^(constant|Variable)$/.test(step.op)),
      op,
    );
  }
});

test("a ragged tensor's methods start on one that the document has", () => {
  const base = [["mine", "ragged.constant", { pylist: "[[1.5], [], [2.5, 3.5]]" }]];
  const methods = entries.filter(({ name, form }) => name.startsWith("RaggedTensor.") && form !== "static");
  assert.deepEqual(
    methods.flatMap((entry) => problemsOf(entry, base)),
    [],
  );
  assert.deepEqual(
    add(catalog.get("RaggedTensor.to_tensor"), base).map(({ step }) => step.args.self),
    ["mine"],
  );
});
