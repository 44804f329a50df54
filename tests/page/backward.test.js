// The backward pass that the Workbench draws.
import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, run } from "./helpers/engine.js";

const X = ["x", "Variable", { initial_value: "3.0" }];
const TAPE = ["tape", "GradientTape", {}];
const asked = (sources = "x") => ["g", "GradientTape.gradient", { self: "tape", target: "y", sources }];
const squared = (x) => ["y", "square", { x }];
const passOf = (steps, mode) => run(steps, mode).at(-1).backward;

/** A line for each node: its name, its inputs, its value and its gradient. */
function lines({ nodes }) {
  const text = (tensor) => (tensor ? engine.texts(tensor, 0, 1)[0] : "-");
  const title = ({ name, op }) => name ?? op ?? "input";
  return nodes.map(
    (it) => `${title(it)}(${it.inputs.map((at) => title(nodes[at]))}) ${text(it.value)} ${text(it.gradient)}`,
  );
}

test("each node has its value and the sum of the gradients that reached it, on a tape and in a graph", () => {
  const steps = [
    ["h", "multiply", { x: "x", y: "2.0" }],
    ["y", "multiply", { x: "h", y: "x" }],
  ];
  const expected = ["x() 3.0 12.0", "input() 2.0 -", "h(x,input) 6.0 3.0", "y(h,x) 18.0 1.0"];
  assert.deepEqual(lines(passOf([X, TAPE, ...steps, asked()])), expected);
  assert.deepEqual(
    lines(passOf([X, ...steps, ["g", "gradients", { ys: "y", xs: "[x]" }]], "graph")),
    expected,
  );
});

const NONES = {
  "h no_gradient": [X, TAPE, ["h", "stop_gradient", { input: "x" }], squared("h")],
  "h result_dtype": [
    X,
    TAPE,
    ["h", "cast", { x: "x", dtype: "int32" }],
    ["f", "cast", { x: "h", dtype: "float32" }],
    squared("f"),
  ],
  "y outside": [X, TAPE, ["kept", "square", { x: "x" }], ["", "end", {}], squared("kept")],
  "h outside": [X, ["h", "square", { x: "x" }], TAPE, squared("h")],
  "x not_watched": [["x", "constant", { value: "3.0" }], TAPE, squared("x")],
  "x unconnected": [X, ["w", "Variable", { initial_value: "1.0" }], TAPE, squared("w")],
};

for (const [mark, steps] of Object.entries(NONES)) {
  test(`a None is marked where it comes from: ${mark}`, () => {
    const { nodes } = passOf([...steps, asked()]);
    assert.deepEqual(
      nodes.flatMap(({ name, stops }) => stops.map(({ cause }) => `${name} ${cause}`)),
      [mark],
    );
    assert.equal(nodes.find(({ source }) => source === 0).gradient, null);
  });
}

test("a long pass keeps its source and its end", () => {
  const chain = Array.from({ length: 60 }, (_, at) => [`h${at}`, "negative", { x: at ? `h${at - 1}` : "x" }]);
  const pass = passOf([X, TAPE, ...chain, squared("h59"), asked()]);
  assert.equal(pass.nodes.length + pass.leftOut, 62);
  assert.deepEqual([lines(pass)[0], lines(pass).at(-1)], ["x() 3.0 6.0", "y(h59) 9.0 1.0"]);
});
