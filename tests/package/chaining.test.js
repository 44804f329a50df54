import assert from "node:assert/strict";
import { test } from "node:test";
import { assertTensor, tf } from "./helpers.js";

test("methods chain on tensors and variables, with options, and a tape follows them", () => {
  const w = new tf.Variable([[2], [-1]]);
  const tape = new tf.GradientTape();
  const y = tape.record(() => tf.eye(2).matmul(w).add(0.5).relu().reshape([-1]));
  assertTensor(y, "float32", [2.5, 0]);
  assertTensor(tape.gradient(y, w).squeeze(), "float32", [1, 0]);
  assertTensor(w.matmul(w, { transposeA: true }), "float32", [[5]]);
  assert.equal(w.split(2).length, 2);
  assert.deepEqual([w.shape, w.rank, w.size], [[2, 1], 2, 2]);
});

test("the gradient of a gather reads as the whole tensor", () => {
  const w = new tf.Variable([1, 2, 3]);
  const tape = new tf.GradientTape();
  const rows = tape.gradient(
    tape.record(() => w.gather([2, 0, 2])),
    w,
  );
  const before = tf.memory();
  assert.deepEqual(rows.data(), Float32Array.of(1, 0, 2));
  assert.deepEqual(tf.memory(), before);
  for (const gradient of [rows, tf.identity(rows), tf.stopGradient(rows), tf.cast(rows, "float64")]) {
    assert.deepEqual([gradient.toArray(), gradient.size, gradient.rank], [[1, 0, 2], 3, 1]);
    assert.deepEqual([JSON.stringify(gradient), [...gradient].map(Number)], ["[1,0,2]", [1, 0, 2]]);
    assert.equal(gradient.square().reduceSum().item(), 5);
  }
  assert.ok(rows instanceof tf.IndexedSlices);
});

test("a session gives the parts of a composite, and null for an operation", () => {
  new tf.Graph().asDefault(() => {
    const slices = new tf.IndexedSlices([1], [0], [2]);
    const sparse = new tf.SparseTensor([[0]], [1], [2]);
    const ragged = tf.RaggedTensor.fromRowLengths([1], [1]);
    const [operation, ...composites] = new tf.Session().run([tf.group(), slices, sparse, ragged]);
    assert.equal(operation, null);
    assert.deepEqual(composites.map(Object.keys).map(String), [
      "values,indices,denseShape",
      "indices,values,denseShape",
      "values,rowSplits",
    ]);
  });
});
