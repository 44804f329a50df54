// A fix is offered only if it makes its step succeed.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { explain } from "../../www/errors/explain.ts";
import { circumstancesOf, remediesFor } from "../../www/workbench/fixes.ts";
import { offeredFixes, run, textsOf, withFix } from "./helpers/engine.js";

const text = (shape) => `[${shape.map((size) => size ?? "None").join(", ")}]`;
const filled = (shape) => (shape.length ? `[${Array(shape[0]).fill(filled(shape.slice(1)))}]` : "1");
const sizes = fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 3 });
const partial = fc.array(fc.option(fc.integer({ min: 1, max: 6 }), { freq: 4 }), { maxLength: 3 });
const placeholder = (name, shape, fed, dtype = "float32") => [
  name,
  "compat.v1.placeholder",
  { dtype, shape: text(shape) },
  { feed: filled(fed) },
];

const operand = (name, mode) =>
  fc
    .tuple(sizes, fc.constantFrom("float32", "float32", "float32", "int32", "uint8", "bool"), fc.nat(2))
    .map(([shape, dtype, form]) => {
      if (form === 0) return [name, "ones", { shape: text(shape), dtype }];
      if (mode === "graph")
        return placeholder(
          name,
          shape.map((size, axis) => (axis < form ? null : size)),
          shape,
          dtype,
        );
      return [
        name,
        "Variable",
        { initial_value: filled(shape).replaceAll("1", dtype === "bool" ? "True" : "1"), dtype },
      ];
    });

const use = fc
  .tuple(fc.constantFrom("a", "b"), partial, fc.nat(3))
  .chain(([other, shape, axis]) =>
    fc.constantFrom(
      ["", "Tensor.set_shape", { self: "a", shape: text(shape) }],
      ["y", "ensure_shape", { x: "a", shape: text(shape) }],
      ["y", "reshape", { tensor: "a", shape: text(shape.map((size) => size ?? -1)) }],
      ["y", "add", { x: "a", y: other }],
      ["y", "pow", { x: "a", y: other }],
      ["y", "atan2", { y: "a", x: other }],
      ["y", "matmul", { a: "a", b: other }],
      ["y", "matmul", { a: "a", b: other, transpose_a: "True" }],
      ["y", "sqrt", { x: "a" }],
      ["y", "reduce_sum", { input_tensor: "a", axis: String(axis) }],
      ["y", "concat", { values: `[a, ${other}]`, axis: String(axis) }],
      ["y", "Session.run", { fetches: "a" }],
    ),
  );

const documents = fc
  .constantFrom("eager", "graph")
  .chain((mode) => fc.tuple(fc.constant(mode), fc.tuple(operand("a", mode), operand("b", mode), use)));

test("every offered fix makes its step run, under a label of its own", async (t) => {
  const counts = { offered: 0, withheld: 0 };
  const property = fc.asyncProperty(documents, async ([mode, steps]) => {
    const results = run(steps, mode);
    assert.deepEqual([results[0].failure, results[1].failure], [undefined, undefined]);
    const result = results[2];
    if (!result.failure) return;
    const fixes = await offeredFixes(results, result, mode);
    assert.equal(new Set(fixes.map(({ label }) => label)).size, fixes.length);
    counts.offered += fixes.length;
    counts.withheld += remediesFor(result.step, result, "").length - fixes.length;
    for (const fix of fixes) {
      const mended = run(withFix(steps, 2, fix)[0], fix.mode ?? mode);
      assert.deepEqual(
        mended.filter(({ failure, ran, status }) => failure || status || !ran),
        [],
        fix.label,
      );
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 600 });
  t.diagnostic(JSON.stringify(counts));
  assert.ok(counts.offered > 200 && counts.withheld > 50);
});

async function lastStepOf(steps, mode) {
  const results = run(steps, mode);
  const result = results.at(-1);
  const circumstances = circumstancesOf(result.step, result);
  return {
    failing: results.flatMap(({ failure }, at) => (failure ? at : [])),
    fixes: (await offeredFixes(results, result, mode)).map(({ label }) => label),
    labels: circumstances.labels,
    why: explain(result.failure, circumstances),
  };
}

test("a shape that the feed rules out fails in the step that states it", async () => {
  for (const [op, args, fixes] of [
    ["Tensor.set_shape", { self: "x", shape: "[None, 4]" }, ["Keep [None, 3]"]],
    ["Tensor.set_shape", { self: "x", shape: "[5, 3]" }, ["Keep [None, 3]", "Use [2, 3]"]],
    ["ensure_shape", { x: "x", shape: "[5, 3]" }, ["Keep [None, 3]", "Use [2, 3]"]],
    ["Tensor.set_shape", { self: "x", shape: "[None, 2]" }, ["Use `reshape` instead", "Keep [None, 3]"]],
  ]) {
    const found = await lastStepOf([placeholder("x", [null, 3], [2, 3]), ["", op, args]], "graph");
    assert.deepEqual([found.failing, found.fixes], [[1], fixes]);
  }
});

const ones = (name, shape) => [name, "ones", { shape }];

test("the two transposes of one matrix have two labels", async () => {
  const { fixes } = await lastStepOf([ones("a", "2x3"), ["y", "matmul", { a: "a", b: "a" }]]);
  assert.deepEqual(fixes, ["Transpose the right `a`", "Transpose the left `a`"]);
});

test("a picture's rows have the code's names", async () => {
  for (const [op, args, labels] of [
    ["concat", { values: "[a, b]", axis: "0" }, ["a", "b"]],
    ["add", { x: "[1.0, 2.0]", y: "a" }, ["[1.0, 2.0]", "a"]],
    ["add", { x: "[1, 2]", y: "[1, 2, 3]" }, ["[1, 2]", "[1, 2, 3]"]],
    ["reshape", { tensor: "a", shape: "[5]" }, ["a", "asked for"]],
  ]) {
    assert.deepEqual(
      (await lastStepOf([ones("a", "2x3"), ones("b", "2x4"), ["y", op, args]])).labels,
      labels,
    );
  }
});

test("in a graph, a read after a write through a handle is told the true cause", async () => {
  const { why, fixes } = await lastStepOf(
    [
      ["h", "raw_ops.VarHandleOp", { dtype: "float32", shape: "[]", shared_name: "w" }],
      ["", "raw_ops.AssignVariableOp", { resource: "h", value: "1.0" }],
      ["r", "raw_ops.ReadVariableOp", { resource: "h", dtype: "float32" }],
    ],
    "graph",
  );
  assert.match(why, /a write through a handle is only a plan/);
  assert.deepEqual(fixes, ["Switch to eager mode"]);
});

test("trying a fix leaves the shown numbers as they are", async () => {
  const results = run([
    ["r", "random.normal", { shape: "[6]" }],
    ["y", "reshape", { tensor: "r", shape: "[4]" }],
  ]);
  const drawn = textsOf(results[0]);
  assert.ok((await offeredFixes(results, results[1])).length > 0);
  assert.deepEqual(textsOf(results[0]), drawn);
});
