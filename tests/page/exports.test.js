// Exports are the document. `DOCUMENTS=5000` draws more.
import assert from "node:assert/strict";
import { test } from "node:test";
import { TOO_LONG } from "../../www/common/tooLong.ts";
import { newDocument } from "../../www/document/format.ts";
import { exportsOf, printedByModule, printedByPython } from "./exports/compare.js";
import { drawDocument } from "./exports/documents.js";
import { run } from "./helpers/engine.js";

const COUNT = Number(process.env.DOCUMENTS ?? 320);

function written(steps, mode = "eager", data = undefined) {
  const stored = steps.map(([name, op, args, more]) => ({ name, op, args, ...more }));
  return { doc: newDocument({ mode, steps: stored }), attachments: new Map(data && [["data", data]]) };
}

const FILE = ["x", "constant", {}, { file: { key: "data", name: "iris.csv" } }];
const table = (rows) => `[${Array.from({ length: rows }, (_, row) => `[${row}.5, 1, ${row}, 0.1]`)}]`;
const PAIRS = "[[1, 2], [3, 4]]";
const ARRAY = { dtype: "int16", shape: [2, 1], bytes: Uint8Array.of(1, 2, 3, 255) };

/** Each of these is one line, or two, to copy. */
const COPIED = [
  written([FILE], "eager", table(150)),
  written([FILE], "eager", table(10_000)),
  written([FILE], "eager", ARRAY),
  written([["x", "constant", { value: table(1500) }]]),
];

const SCALAR_SHAPE = written([
  ["x", "constant", { value: "1.5" }],
  ["s", "Tensor.shape", { self: "x" }],
  ["a", "identity", { input: "x.shape" }],
  ["b", "concat", { values: "[s, [2]]", axis: "0" }],
  ["c", "zeros", { shape: "x.shape" }],
]);

const RESULTS_USED = written(
  [
    ["p", "compat.v1.placeholder", { dtype: "float32" }, { feed: "1" }],
    ["x", "constant", { value: "[1.0, 2.0]" }],
    ["r", "Session.run", { fetches: "[x, x]" }],
    ["sum", "add_n", { inputs: "r" }],
    ["first", "index", { tensor: "r[0]", at: "0" }],
    ["y", "multiply", { x: "p", y: "r[1]" }],
    ["fed", "Session.run", { fetches: "y", feed_dict: "{p: r[0]}" }],
  ],
  "graph",
);

const WRITES = written(
  [
    ["v", "Variable", { initial_value: "1.0" }],
    ["before", "multiply", { x: "v", y: "2" }],
    ["a", "Variable.assign_add", { self: "v", delta: "before" }],
    ["after", "identity", { input: "v" }],
    ["b", "Variable.assign_add", { self: "v", delta: "1" }],
    ["c", "square", { x: "b" }],
  ],
  "graph",
);

const QUANTIZED = written([["x", "constant", { value: PAIRS, dtype: "quint8" }]], "graph");

const SPARSE_AND_TABLES = [
  ["sparse", "SparseTensor", { indices: "[[0, 1]]", values: "[7]", dense_shape: "[2, 2]" }],
  ["halves", "SparseTensor.with_values", { self: "sparse", new_values: "[0.5]" }],
  ["dense", "sparse.to_dense", { sp_input: "halves", default_value: "-1" }],
  ["total", "sparse.add", { a: "sparse", b: PAIRS }],
  ["pairs", "lookup.KeyValueTensorInitializer", { keys: "[3, 4]", values: "[0, 1]" }],
  ["table", "lookup.StaticHashTable", { initializer: "pairs", default_value: "-1" }],
  ["found", "StaticHashTable.lookup", { self: "table", keys: "[4, 5]" }],
];

const CHOSEN = [
  ...COPIED,
  written(SPARSE_AND_TABLES),
  written(SPARSE_AND_TABLES, "graph"),
  SCALAR_SHAPE,
  RESULTS_USED,
  WRITES,
  QUANTIZED,
  written([
    ["x", "constant", { value: PAIRS }],
    ["rows", "Variable.sparse_read", { self: "x", indices: "[0]" }],
    ["cells", "Variable.gather_nd", { self: PAIRS, indices: "[0]" }],
    ["none", "gather", { params: "x", indices: "[]" }],
    ["nowhere", "gather_nd", { params: "x", indices: "[]" }],
    ["slices", "IndexedSlices", { values: "[]", indices: "[]" }],
    ["indices", "IndexedSlices.indices", { self: "slices" }],
  ]),
  written([
    ["a", "stack", { values: PAIRS }],
    ["b", "concat", { values: PAIRS, axis: "0" }],
    ["c", "add_n", { inputs: PAIRS }],
    ["d", "add", { x: "a", y: "2.0" }],
    ["e", "equal", { x: "16777217", y: "16777216" }],
    ["f", "cast", { x: "16777217", dtype: "int64" }],
    ["g", "add", { x: "a.shape", y: "1" }],
    ["parts", "unstack", { value: "a" }],
    ["grid", "meshgrid", { args: "parts" }],
    ["row", "index", { tensor: "parts", at: "0:1," }],
    ["q", "quantization.quantize", { input: "[1.0, 2.0]", min_range: "0", max_range: "6", T: "quint8" }],
    ["top", "identity", { input: "q.outputMax" }],
    ["sorted", "math.top_k", { input: "a" }],
    ["both", "stack", { values: "sorted" }],
    ["kind", "strings.length", { input: "a.dtype" }],
  ]),
  written([
    ["w", "Variable", { initial_value: "[1.0, 2.0]" }],
    ["tape", "GradientTape", {}],
    ["y", "square", { x: "w.read_value" }],
    ["g", "GradientTape.gradient", { self: "tape", target: "y", sources: '{"by w": w, "k": w}' }],
    ["h", "identity", { input: "g.k" }],
    ["scope", "compat.v1.variable_scope", { name_or_scope: '"layer"' }],
    ["", "end", {}],
    ["called", "VariableScope.name", { self: "scope" }],
  ]),
  written(
    [
      ["value", "compat.v1.placeholder", { dtype: "int32", shape: "None" }, { feed: "[1, 2, 3]" }],
      ["wrong", "reshape", { tensor: "value", shape: "[2]" }],
      ["", "add", { x: "value", y: "1" }],
      ["p", "compat.v1.placeholder", { dtype: "int32", shape: "[None]" }, { feed: "[1, 2]" }],
      ["", "Tensor.set_shape", { self: "p", shape: "[5]" }],
    ],
    "graph",
  ),
];

const bundles = [...CHOSEN, ...Array.from({ length: COUNT }, (_, seed) => drawDocument(seed))];
const documents = bundles.map((bundle) => ({ mode: bundle.doc.mode, ...exportsOf(bundle) }));
const copied = documents.slice(0, COPIED.length);

test("the drawn documents show values of every dtype, and errors of many classes", () => {
  const kinds = new Set(documents.flatMap(({ page }) => page.map((shown) => shown.split(" ")[0])));
  const errors = [...kinds].filter((kind) => kind.endsWith("Error"));
  assert.ok(errors.length >= 6 && kinds.size - errors.length >= 16, [...kinds].join());
});

test("a step's JavaScript and the exported module give on the package what the page shows", async () => {
  for (const { lines, page } of copied)
    assert.deepEqual(await printedByModule(`${lines[0].JavaScript} console.log(x);`), page);
  for (const { module, page } of documents.toSorted((a, b) => a.mode.localeCompare(b.mode)))
    assert.deepEqual(await printedByModule(module), page, module.slice(0, 4000));
});

test("a step's Python, the script and the notebook's cells give what the page shows", () => {
  const programs = [
    ...copied.map(({ lines, page }) => ({
      cells: ["import numpy as np, tensorflow as tf", lines[0].Python, "print(x)"],
      page,
    })),
    ...documents.map(({ script, cells, page, mode }, at) => ({
      cells: at % 2 ? [script] : cells,
      // A session gives NumPy arrays, and the notebook's NumPy holds bfloat16 as float32.
      page: mode === "graph" ? page.map((shown) => shown.replace(/^bfloat16/, "float32")) : page,
    })),
  ];
  for (const [at, printed] of printedByPython(programs.map(({ cells }) => cells)).entries())
    assert.deepEqual(printed, programs[at].page, programs[at].cells.join("\n").slice(0, 4000));
});

test("a scalar's shape is a list of integers", () =>
  assert.deepEqual(exportsOf(SCALAR_SHAPE).page.slice(1), ["int32 [0] ", "int32 [1] 2", "float32 [] 0"]));

test("a graph's steps and feeds can use the results of a session", () =>
  assert.deepEqual(exportsOf(RESULTS_USED).page.slice(2), [
    "float32 [2] 1 4",
    "float32 [] 1",
    "float32 [2] 1 2",
    "float32 [2] 2 4",
    "float32 [] 1",
    "float32 [2] 1 2",
  ]));

test("a write has a run of its own, with the steps that would make it happen again", () =>
  assert.deepEqual(exportsOf(WRITES).script.match(/(?<=sess\.run\()\[.*\]/g), [
    "[v, before]",
    "[a]",
    "[after]",
    "[b, c]",
  ]));

test("a graph's quantized constant is written in the form that TensorFlow takes", () =>
  assert.ok(exportsOf(QUANTIZED).script.includes(`tf.constant(np.array(${PAIRS}), dtype=tf.quint8)`)));

test("JavaScript names a dtype only where plain numbers would mean something else", () => {
  const results = run([
    ["x", "constant", { value: "[1.5, 2]" }],
    ["y", "multiply", { x: "x", y: "2" }],
    ["n", "range", { start: "5" }],
    ["r", "random.normal", { shape: "[300, 300]", mean: "0", stddev: "1" }],
    ["z", "add", { x: "r", y: "1" }],
    ["s", "add", { x: "1", y: "2" }],
  ]);
  assert.deepEqual(
    results.map(({ code }) => code.JavaScript.includes("dtype")),
    [false, false, false, false, false, true],
  );
});

test("a table too long for a line says so, and is whole in the exports", () => {
  const { lines, script } = exportsOf(written([FILE], "eager", table(30_000)));
  assert.ok(lines[0].Python.endsWith(TOO_LONG));
  assert.match(script, /\[29999\.5, 1, 29999, 0\.1\]\]\)/);
});
