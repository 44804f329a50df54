import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

const matrix = tf.reshape(tf.range(6), [2, 3]);

test("plain numbers are integers where a parameter counts or points", () => {
  assertTensor(tf.gather([5, 6, 7], [2, 0]), "float32", [7, 5]);
  assertTensor(tf.gather([5, 6, 7], []), "float32", []);
  assertTensor(tf.scatterNd([[1]], [9], [2]), "float32", [0, 9]);
  assertTensor(tf.oneHot([1], 2), "float32", [[0, 1]]);
  assertTensor(tf.repeat([1, 2], [2, 1]), "float32", [1, 1, 2]);
  assertTensor(tf.pad(tf.range(1), [[1, 0]], { constantValues: 7 }), "int32", [7, 0]);
  assertTensor(tf.roll([1, 2, 3], 1, 0), "float32", [3, 1, 2]);
  assertTensor(tf.linspace(0, 1, 3), "float32", [0, 0.5, 1]);
  assertTensor(tf.range(2n), "int64", [0n, 1n]);
  assertTensor(tf.where([true, false], tf.range(2), 9), "int32", [0, 9]);
  assertTensor(tf.concat([[9], tf.range(2)], 0), "int32", [9, 0, 1]);
  assertTensor(tf.oneHot([1], 2, { onValue: 5, dtype: "int8" }), "int8", [[0, 5]]);
});

test("several results come as an array or by name", () => {
  assertTensor(tf.split(matrix, [1, -1], 1)[0], "int32", [[0], [3]]);
  assertTensor(tf.meshgrid([1, 2], [3], { indexing: "ij" })[1], "float32", [[3], [3]]);
  assertTensor(tf.math.topK([1, 5, 2], 2).indices, "int32", [1, 2]);
  assertTensor(tf.unique(["b", "a", "b"]).y, "string", ["b", "a"]);
});

test("a refused update leaves the variable as it was, although its first row was in range", () => {
  const variable = new tf.Variable([4, 6, 8], { dtype: "int32" });
  const rows = (values, indices) => new tf.IndexedSlices(tf.constant(values, "int32"), indices);
  const [stray, zero] = [rows([1, 1], [0, 3]), rows([2, 0], [0, 2])];
  assertRefused(() => variable.scatterAdd(stray), "InvalidArgumentError", /not in \[0, 3\)/);
  assertRefused(() => variable.scatterDiv(zero), "InvalidArgumentError", /must not contain 0/);
  assertRefused(() => variable.scatterNdUpdate([[0], [3]], [1, 1]), "InvalidArgumentError", /does not index/);
  assertRefused(() => variable.assignAt([":"], [1, 2]), "InvalidArgumentError", /Cannot broadcast/);
  assertTensor(variable, "int32", [4, 6, 8]);
});

test("an error says which axis or index is at fault", () => {
  const column = tf.zeros([2, 1], "int32");
  const cases = [
    [() => tf.concat([matrix, column], 0), { kind: "dimension", leftAxis: 1, rightAxis: 1 }],
    [() => tf.gather(matrix, [3], { axis: 1 }), { kind: "index", axis: 1, index: 3 }],
    [() => tf.gatherNd(matrix, [[0, -1]]), { kind: "index", axis: 1, index: -1 }],
    [() => matrix.at(0, -4), { kind: "index", axis: 1, index: -4 }],
    [() => tf.expandDims(matrix, 3), { kind: "axis", axis: 3 }],
    [() => tf.tile(matrix, [2]), { kind: "required_rank", least: 1, most: 1 }],
    [() => tf.where([true, false], matrix, matrix), { kind: "broadcast", leftAxis: 0, rightAxis: 1 }],
  ];
  for (const [call, expected] of cases) {
    const { fault } = assertRefused(call, "InvalidArgumentError", /./);
    assert.deepEqual(fault, { ...fault, ...expected });
  }
});

test("a result that memory cannot hold is refused", () => {
  const most = 2 ** 31 - 1;
  const calls = [
    () => tf.range(most),
    () => tf.eye(1e6),
    () => tf.linspace(0, 1, most),
    () => tf.tile(matrix, [1e6, 1e6]),
    () => tf.repeat(matrix, [most, most], 0),
    () => tf.pad([1], [[most, most]]),
    () => tf.oneHot([1, 2], most),
    () => tf.scatterNd([[0, 0]], [1], [1e6, 1e6]),
  ];
  for (const call of calls) assertRefused(call, "ResourceExhaustedError", /OOM/);
});

test("an empty tensor may have other axes of any length", () => {
  const long = 2 ** 40;
  const empty = tf.zeros([0, long]);
  const results = [
    [tf.concat([empty, empty], 1), [0, 2 * long]],
    [tf.split(empty, 2, 1)[1], [0, long / 2]],
    [tf.transpose(empty), [long, 0]],
    [empty.at(":, ::-2"), [0, long / 2]],
    [tf.tile(empty, [3, 2]), [0, 2 * long]],
    [tf.repeat(empty, 2, 1), [0, 2 * long]],
    [tf.roll(empty, 1, 1), [0, long]],
    [tf.gather(empty, [1], { axis: 1 }), [0, 1]],
    [tf.math.topK(empty, 5).values, [0, 5]],
    [tf.where(empty), [0, 2]],
  ];
  for (const [result, shape] of results) assert.deepEqual(result.shape, shape);
});
