// Ten times the work makes about ten times as much, counted in what a graph holds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** The edges of the graph that `build` makes, and the elements of all its tensors of known shape. */
function sizeOf(build) {
  const graph = new tf.Graph();
  graph.asDefault(build);
  const operations = graph.getOperations();
  const sum = (counts) => counts.reduce((total, count) => total + count, 0);
  const elements = ({ shape }) => shape?.reduce((count, length) => count * (length ?? 0), 1) ?? 0;
  return {
    edges: sum(operations.map((operation) => operation.inputs.length)),
    elements: sum(operations.flatMap((operation) => operation.outputs.map(elements))),
  };
}

function assertLinear(build) {
  const [small, large] = [20, 200].map((count) => sizeOf(() => build(count)));
  assert.ok(large.edges < 11 * small.edges, `${small.edges} edges grew to ${large.edges}`);
  assert.ok(large.elements < 11 * small.elements, `${small.elements} elements grew to ${large.elements}`);
}

test("the gradient of a concat grows with its inputs", () => {
  assertLinear((count) => {
    const parts = times(count, () => tf.placeholder("float32", [2]));
    tf.gradients(tf.concat(parts, 0), parts);
  });
});

test("the gradient through gathers from one variable grows with their number", () => {
  assertLinear((count) => {
    const table = new tf.Variable(tf.zeros([4, 8]));
    tf.gradients(tf.addN(times(count, (index) => tf.gather(table, [index % 4]))), [table]);
  });
});

test("a sparse step makes nothing of the table's size", () => {
  const costOfStep = (rows) => {
    const loss = () => tf.reduceSum(tf.gather(new tf.Variable(tf.zeros([rows, 8])), [0, 1]));
    const step = () => new tf.train.GradientDescentOptimizer(0.5).minimize(loss());
    return sizeOf(step).elements - sizeOf(loss).elements;
  };
  assert.equal(costOfStep(100_000), costOfStep(1000));
});

test("a sparse step with a bad index changes no variable", () => {
  const [first, second] = times(2, () => new tf.Variable([1, 2]));
  const [good, bad] = [1, 2].map(
    (row) => new tf.IndexedSlices([1], tf.constant([row], "int32"), tf.shape(first)),
  );
  const step = () =>
    new tf.train.GradientDescentOptimizer(1).applyGradients([
      [good, first],
      [bad, second],
    ]);
  assertRefused(step, "InvalidArgumentError", /indices\[0\] = 2 is not in \[0, 2\)/);
  assertTensor(first, "float32", [1, 2]);
});

test("a Jacobian that cannot fit is refused after one pass", () => {
  const [x, unused] = times(2, () => new tf.Variable(tf.ones([50_000])));
  const tape = new tf.GradientTape({ persistent: true });
  const y = tape.record(() => tf.square(x));
  assertRefused(() => tape.jacobian(y, x), "ResourceExhaustedError", /Jacobian of 50000 rows/);
  assert.equal(tape.jacobian(y, unused), null);
});

test("plain numbers in a graph's concat take the dtype of a tensor in any list", () => {
  for (const dtype of ["int32", "int64", "float64"]) {
    new tf.Graph().asDefault(() => {
      const p = tf.placeholder(dtype, []);
      const lists = [
        [[1], [p]],
        [[p], [1]],
        [[1, p], [2]],
        [[p, 1], [2]],
      ];
      assert.deepEqual(
        lists.map((values) => tf.concat(values, 0).dtype),
        lists.map(() => dtype),
      );
    });
  }
});
