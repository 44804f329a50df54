import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

const inGraph = (name, body) => test(name, () => new tf.Graph().asDefault(body));

inGraph("a placeholder is fed by tensor or by name", () => {
  const p = tf.placeholder("float32", [null, 3], { name: "p" });
  const flat = tf.reshape(p, [-1]);
  assert.deepEqual([p.shape, p.rank, p.size], [[null, 3], 2, null]);
  const session = new tf.Session();
  const feedDict = new Map([[p, [[1, 2, 3]]]]);
  for (const feeds of [feedDict, { "p:0": [[1, 2, 3]] }, { feedDict }]) {
    assertTensor(session.run(flat, feeds), "float32", [1, 2, 3]);
  }
  assert.equal(
    assertRefused(() => session.run(flat), "InvalidArgumentError", /must feed/).fault.kind,
    "unfed",
  );
  assert.equal(assertRefused(() => flat.data(), "TensorpadError", /ession/).fault.kind, "needs_session");
});

inGraph("plain numbers take the dtype of a tensor within a list", () => {
  const p = tf.placeholder("int32", []);
  const results = [
    tf.concat([[1], [p]], 0),
    tf.concat([[p], [1]], 0),
    tf.add([1, 2], [p]),
    tf.maximum(7, [p]),
  ];
  const values = new tf.Session().run(results, new Map([[p, 5]]));
  for (const [index, expected] of [[1, 5], [5, 1], [6, 7], [7]].entries())
    assertTensor(values[index], "int32", expected);
});

inGraph("setShape merges what is known, and names the axis when it cannot", () => {
  const p = tf.placeholder("float32");
  assert.deepEqual([p.shape, p.rank, p.size], [null, null, null]);
  p.setShape([3, null]);
  p.setShape([null, 4]);
  assertRefused(() => p.setShape([3, 2, 3]), "ValueError", /Shapes must be equal rank, but are 2 and 3/);
  const { fault } = assertRefused(() => p.setShape([2, 6]), "ValueError", /Dimension 0 in both shapes/);
  assert.deepEqual(fault, { kind: "dimension", left: [3, 4], right: [2, 6], leftAxis: 0, rightAxis: 0 });
  assert.deepEqual(p.shape, [3, 4]);
});

inGraph("fetches nest, and use() makes a session the default", () => {
  const v = new tf.Variable(2);
  const doubled = tf.multiply(v, 2);
  new tf.Session().use((session) => {
    assert.equal(session.run(tf.globalVariablesInitializer()), null);
    const { both } = session.run({ both: [v, doubled] });
    assert.deepEqual(both.map(Number), [2, 4]);
    assertTensor(doubled.eval(), "float32", 4);
  });
});

test("one object of the core is one object here", () => {
  const graph = new tf.Graph();
  graph.asDefault(() => {
    const c = tf.constant(1);
    const v = new tf.Variable(c);
    assert.equal(tf.getDefaultGraph(), graph);
    assert.equal(c.graph, graph);
    assert.equal(c.op.outputs[0], c);
    assert.equal(tf.trainableVariables()[0], v);
  });
});

inGraph("a block gives its result, and ends when it throws", () => {
  assert.equal(
    tf.nameScope("outer", () => tf.constant(1).name),
    "outer/Const:0",
  );
  assert.throws(() => tf.nameScope("lost", () => assert.fail("mine")), /mine/);
  assertRefused(() => tf.nameScope("later", async () => {}), "TypeError", /async/);
  assertRefused(() => tf.nameScope("alone"), "TypeError", /takes a function/);
  assert.equal(tf.constant(1).name, "Const:0");
});

inGraph("variable scopes share variables", () => {
  const get = () => tf.getVariable("w", [2], { initializer: tf.onesInitializer() });
  const first = tf.variableScope("layer", get);
  assert.equal(tf.variableScope("layer", { reuse: true }, get), first);
  assert.equal(tf.variableScope("layer", { reuse: tf.AUTO_REUSE }, get), first);
});

inGraph("getVariable keeps a constraint", () => {
  assert.equal(tf.getVariable("w", [2], { constraint: tf.abs }).constraint, tf.abs);
});

test("a placeholder outside a graph shows the way out", () => {
  const error = assertRefused(() => tf.placeholder("float32"), "RuntimeError", /eager execution/);
  assert.match(error.hint, /asDefault/);
});

test("a TensorShape merges shapes, and serves as one", () => {
  const merged = new tf.TensorShape([2, null]).mergeWith([null, 3]);
  assert.deepEqual([merged.asList(), merged.rank, String(merged)], [[2, 3], 2, "(2, 3)"]);
  assert.deepEqual(tf.zeros(merged, tf.int8).shape, [2, 3]);
  assertRefused(() => new tf.TensorShape([-2]), "ValueError", /must be >= 0/);
});
