import assert from "node:assert/strict";
import { test } from "node:test";
import { newDocument } from "../../www/document/format.ts";
import { parseExpression, renamed } from "../../www/engine/expression.ts";
import { explain } from "../../www/errors/explain.ts";
import { circumstancesOf } from "../../www/workbench/fixes.ts";
import {
  engine,
  numbersOf,
  offeredFixes,
  run,
  runBundle,
  tensorOf,
  textsOf,
  withFix,
} from "./helpers/engine.js";

const c = (name, value, dtype = "") => [name, "constant", { value, dtype }];
const zeros = (name, shape) => [name, "zeros", { shape }];
const placeholder = (name, shape, feed) => [
  name,
  "compat.v1.placeholder",
  { dtype: "float32", shape },
  { feed },
];

test("names are found in what is typed, but not in strings or numbers", () => {
  const isName = (word) => ["x", "e5", "x3"].includes(word);
  for (const text of ['"x"', "1e5", "2x3", "[1, 2]"])
    assert.equal(parseExpression(text, isName).kind, "literal");
  assert.deepEqual(parseExpression("[x.values, 'a,b']", isName).items, [
    { kind: "reference", name: "x", path: ["values"] },
    { kind: "literal", text: " 'a,b'" },
  ]);
  assert.equal(renamed("{x: 'x', xx: y.x}", "x", "z"), "{z: 'x', xx: y.x}");
  assert.equal(renamed('[b, b"a"]', "b", "z"), '[z, b"a"]');
});

test("brackets and commas around names mean what they do in Python", () => {
  const kinds = ["(x)", "(x,)", "[x,]", "[x)", "[x,,x]"].map(
    (text) => parseExpression(text, (word) => word === "x").kind,
  );
  assert.deepEqual(kinds, ["reference", "tuple", "list", "literal", "literal"]);
});

test("each step is written in both languages", () => {
  const results = run([
    c("x", "[[1, 2], [3, 4]]"),
    ["y", "reshape", { tensor: "x", shape: "4x1" }],
    ["v", "Variable", { initial_value: "[nan, 1.0]", name: 'a"b' }],
  ]);
  assert.deepEqual(
    results.map(({ code }) => [code.Python, code.JavaScript]),
    [
      ["x = tf.constant([[1, 2], [3, 4]])", 'const x = tf.constant([[1, 2], [3, 4]], { dtype: "int32" });'],
      ["y = tf.reshape(x, [4, 1])", "const y = tf.reshape(x, [4, 1]);"],
      [
        'v = tf.Variable([float("nan"), 1.0], name="a\\"b")',
        'const v = new tf.Variable([NaN, 1], { name: "a\\"b" });',
      ],
    ],
  );
});

test("nothing that is typed becomes code in an exported program", () => {
  const code = "__import__('os')";
  run(
    [
      c("a", code),
      c("b", "1", code),
      [code, "constant", { value: "1" }],
      ["d", `x\n${code}`, {}],
      c("e", "[1]"),
      ["f", "index", { tensor: "e", at: code }],
      placeholder(`${code}, p`, "[1]", "[1]"),
      ["", "name_scope", { name: "inner" }],
      c(`g; ${code}`, "1"),
    ],
    "graph",
  );
  for (const language of ["Python", "JavaScript"]) {
    const text = engine
      .program(language)
      .map((passage) => passage.code)
      .join("\n");
    assert.doesNotMatch(text.replace(/"(?:[^"\\]|\\.)*"|(#|\/\/).*/g, ""), /__import__/);
  }
});

test("an index that is not sound Python, or a feed that cannot be read, stays out of the program", () => {
  const indices = ["0 0", "00", "1:2:3:4", "-", ",", "0,,0", "None : -1, ...,"];
  const results = run(
    [
      zeros("z", "2x2"),
      placeholder("p", "[1]", "[1"),
      ...indices.map((at) => ["", "index", { tensor: "z", at }]),
    ],
    "graph",
  );
  assert.deepEqual(
    results
      .slice(2)
      .map(({ code }) => code?.Python)
      .filter(Boolean),
    ["z[None : -1, ...,]"],
  );
  assert.match(engine.program("Python").at(-1).code, /sess\.run\(\[z, step_9\]\)/);
});

test("long bytes and long paths leave the exported module well formed", () => {
  run([c("x", `b"${"a".repeat(70_000)}"`), ["y", "identity", { input: `x${".x".repeat(50_000)}` }]]);
  const [, ...passages] = engine.program("JavaScript");
  assert.doesNotThrow(() => new Function(passages.map(({ code }) => code).join("\n")));
});

test("an edit keeps the unseeded numbers of other steps, and replays variables", () => {
  const { steps } = newDocument({
    steps: [
      { name: "r", op: "random.normal", args: { shape: "[4]" } },
      { name: "v", op: "Variable", args: { initial_value: "1" } },
      { op: "Variable.assign_add", args: { self: "v", delta: "1" } },
    ],
  });
  const drawn = textsOf(runBundle({ doc: { mode: "eager", steps } })[0]);
  const edited = steps.with(2, { ...steps[2], args: { self: "v", delta: "5" } });
  const [r, v, assigned] = runBundle({ doc: { mode: "eager", steps: edited } });
  assert.deepEqual([textsOf(r), textsOf(v), textsOf(assigned)], [drawn, ["1"], ["6"]]);
  assert.equal(v.outputs[0].subject.history.length, 2);
});

test("in a graph, a bad feed fails its own placeholder and spares the rest", () => {
  const [bad, blocked, , fine] = run(
    [
      placeholder("a", "[2]", "[1, 2, 3]"),
      ["b", "add", { x: "a", y: "a" }],
      placeholder("p", "[?]", "[1, 2]"),
      ["q", "add", { x: "p", y: "p" }],
    ],
    "graph",
  );
  assert.match(bad.failure.message, /Cannot feed value of shape \(3,\)/);
  assert.match(blocked.status, /No values until `a`/);
  assert.deepEqual([fine.outputs[0].shape, numbersOf(fine)], [[null], [2, 4]]);
});

const SURPRISES = [
  [
    /changed 2 of 3 values: 1 truncated and 1 overflowed.*differs by processor/,
    [c("x", "[1.5, 2, 300]"), ["y", "cast", { x: "x", dtype: "uint8" }]],
  ],
  [
    /changed 3 of 4 values: 1 truncated and 2 clamped\.$/,
    [c("x", "[1.5, 2, 511, -inf]"), ["y", "saturate_cast", { value: "x", dtype: "uint8" }]],
  ],
  [/reaches 200, but int8 holds -128 to 127/, [c("x", "100", "int8"), ["y", "add", { x: "x", y: "x" }]]],
  [
    /reaches 256, but uint8/,
    [
      ["v", "Variable", { initial_value: "255", dtype: "uint8" }],
      ["", "Variable.assign_add", { self: "v", delta: "1" }],
    ],
  ],
  [/0.1 is stored as 0.10000000149/, [c("x", "[0.5, 0.1]")]],
  [
    /stretched both `a` \[3, 1\] and `b` \[3\]/,
    [zeros("a", "3x1"), zeros("b", "[3]"), ["y", "add", { x: "a", y: "b" }]],
  ],
  [
    /same seed as `a`, but other numbers/,
    [
      ["a", "random.uniform", { shape: "[2]", seed: "1" }],
      ["b", "random.uniform", { seed: "1", shape: "[2]" }],
    ],
  ],
  [
    /gradient of None for `x`: the tape did not watch it/,
    [
      c("x", "1.0"),
      ["t", "GradientTape", {}],
      ["y", "add", { x: "x", y: "x" }],
      ["g", "GradientTape.gradient", { self: "t", target: "y", sources: "x" }],
    ],
  ],
  [
    /promised \[3\], but the data has shape \[2\]/,
    [
      placeholder("p", "None", "[1, 2]"),
      ["q", "identity", { input: "p" }],
      ["", "Tensor.set_shape", { self: "q", shape: "[3]" }],
    ],
    "graph",
  ],
];

for (const [words, steps, mode] of SURPRISES) {
  test(`a surprise gets its note: ${words.source}`, () => {
    const notes = run(steps, mode).map((result) => result.notes.map(({ text }) => text).join(" "));
    assert.match(notes.pop(), words);
    assert.equal(notes.join(""), "");
  });
}

const FAULTS = [
  [
    /axis 0 cannot be both 3 and 2/,
    "Use `reshape` instead",
    [zeros("x", "3x4"), ["", "Tensor.set_shape", { self: "x", shape: "2x6" }]],
  ],
  [
    /both 2 axes and 3/,
    "Use `reshape` instead",
    [placeholder("x", "3x4"), ["", "Tensor.set_shape", { self: "x", shape: "[3, 2, 2]" }]],
    "graph",
  ],
  [
    /12 values and shape \[2, 5\] has room for 10/,
    "Use [2, 6]",
    [zeros("x", "3x4"), ["y", "reshape", { tensor: "x", shape: "2x5" }]],
  ],
  [
    /3 cannot meet 2/,
    "Give `b` shape [2, 1]",
    [zeros("a", "2x3"), zeros("b", "[2]"), ["y", "add", { x: "a", y: "b" }]],
  ],
  [
    /equally long, but are 3 and 2/,
    "Transpose `a`",
    [zeros("a", "2x3"), zeros("b", "2x4"), ["y", "matmul", { a: "a", b: "b" }]],
  ],
  [
    /never changes a dtype/,
    "Cast `n` to float32",
    [c("n", "1"), c("f", "1.5"), ["y", "add", { x: "f", y: "n" }]],
  ],
  [/not defined for int32/, "Cast `n` to float32", [c("n", "4"), ["y", "sqrt", { x: "n" }]]],
  [
    /no axis 2/,
    "Use the last axis",
    [zeros("x", "2x3"), ["y", "reduce_sum", { input_tensor: "x", axis: "2" }]],
  ],
  [/Fed data must fit/, "Let the placeholder take [None, 2]", [placeholder("p", "3x2", "[[1, 2]]")], "graph"],
  [/belongs to a graph/, "Switch to a graph", [placeholder("p", "[1]")]],
];

for (const [words, label, steps, mode] of FAULTS) {
  test(`an error is explained, and its fix works: ${words.source}`, async () => {
    const results = run(steps, mode);
    const result = results.at(-1);
    assert.match(explain(result.failure, circumstancesOf(result.step, result)), words);
    const [remedy] = await offeredFixes(results, result, mode);
    assert.equal(remedy.label, label);
    const mended = run(withFix(steps, steps.length - 1, remedy)[0], remedy.mode ?? mode).at(-1);
    assert.deepEqual([mended.ran, mended.failure], [true, undefined]);
  });
}

test("each cell's change in a cast is named", () => {
  for (const [value, from, to, expected] of [
    ["[2049, 70000, 1e-9, 2, nan]", "float32", "float16", ["rounded", "overflowed", "underflowed"]],
    ["[-1, 255, 256]", "int32", "uint8", ["wrapped", "wrapped"]],
    ["[9007199254740993, 9007199254740992]", "int64", "float64", ["rounded"]],
    ["[-2.5, 1e20, nan]", "float32", "int32", ["truncated", "overflowed", "overflowed"]],
    ["[0, 1, 2]", "int32", "bool", ["flattened"]],
    ["[1+2j, 3+0j]", "complex64", "float32", ["flattened"]],
  ]) {
    const [before, after] = run([c("x", value, from), ["y", "cast", { x: "x", dtype: to }]]).map(tensorOf);
    assert.deepEqual(
      engine.castChanges(before, after).first.map(({ change }) => change),
      expected,
      `${from} to ${to}`,
    );
  }
});

test("bits come with the exact value and its neighbours", () => {
  const bits = (value, dtype) => engine.bits(tensorOf(run([c("x", value, dtype)])[0]), 0);
  assert.equal(bits("0.1", "float32").exact, "0.100000001490116119384765625");
  const { below, above } = bits("2048.0", "float16");
  assert.deepEqual([below, above].map(Number), [2047, 2050]);
  assert.deepEqual(bits("-128", "int8"), {
    digits: "10000000",
    text: "-128",
    exact: "-128",
    below: null,
    above: "-127",
  });
});

test("a summary covers every chunk of a large tensor", () => {
  const { min, max, mean, histogram } = engine.summary(
    tensorOf(run([["r", "range", { start: "600000" }]])[0]),
  );
  assert.deepEqual([min, max, mean, new Set(histogram.counts)], [0, 599999, 299999.5, new Set([12500])]);
});

test("a transpose and a broadcast say where each cell came from", () => {
  const [, t, , sum] = run([
    zeros("x", "2x3"),
    ["t", "transpose", { a: "x" }],
    zeros("row", "[3]"),
    ["s", "add", { x: "x", y: "row" }],
  ]);
  assert.deepEqual(t.outputs[0].subject.movedFrom[0].cells, [0, 3, 1, 4, 2, 5]);
  assert.deepEqual(sum.outputs[0].subject.movedFrom[1].cells, [0, 1, 2, 0, 1, 2]);
});
