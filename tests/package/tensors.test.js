import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import { assertRefused, assertTensor, nextTask, tf } from "./helpers.js";

test("a tensor reports its layout and prints as in TensorFlow", () => {
  const a = tf.constant(
    [
      [1, 2],
      [3, 4],
    ],
    { dtype: "int64", name: "a" },
  );
  assert.deepEqual([a.shape, a.dtype, a.rank, a.size], [[2, 2], "int64", 2, 4]);
  assert.deepEqual(a.data(), BigInt64Array.of(1n, 2n, 3n, 4n));
  assert.equal(String(a), "tf.Tensor(\n[[1 2]\n [3 4]], shape=(2, 2), dtype=int64)");
  assert.equal(inspect(tf.constant(1.5)), "<tf.Tensor: shape=(), dtype=float32, numpy=1.5>");
  assert.ok(a instanceof tf.Tensor);
});

test("a scalar serves as a number, and anything else as text", () => {
  const best = tf.argmax([1, 5]);
  assert.deepEqual([1 + tf.constant(2), +best, best + 1, tf.constant(2) < 3], [3, 1, 2, true]);
  for (const x of [tf.ones([1]), tf.constant("a")]) assert.equal(x + 1, `${x}1`);
});

test("JSON holds 64-bit integers exactly", () => {
  assert.equal(JSON.stringify(tf.constant([[-1n, 2n ** 53n + 1n]])), '[[-1,"9007199254740993"]]');
});

test("DType lists the dtypes, and each is a constant too", () => {
  assert.equal(Object.keys(tf.DType).length, 22);
  for (const name of Object.values(tf.DType)) assert.equal(tf.asDtype(tf[name]), name);
});

test("a plain number is float32 unless something asks for another dtype", () => {
  const integers = tf.constant([5, 6], "int32");
  assertTensor(tf.constant([1, 2]), "float32", [1, 2]);
  assertTensor(tf.add(1, 2), "float32", 3);
  assertTensor(tf.add(integers, 1), "int32", [6, 7]);
  assertTensor(tf.add(1, integers), "int32", [6, 7]);
  assertTensor(tf.multiply(tf.constant(1, "float64"), 0.1), "float64", 0.1);
  assertTensor(tf.fill([2], 7), "float32", [7, 7]);
  assertTensor(tf.cast(0.1, "float64"), "float64", 0.1);
  assertTensor(tf.cast(2 ** 24 + 1, "int32"), "int32", 2 ** 24 + 1);
  assertTensor(tf.cast([1.9, -1.9], "int32"), "int32", [1, -1]);
  assertTensor(tf.range(3), "int32", [0, 1, 2]);
  assertTensor(tf.range(0, 1, 0.5, "float32"), "float32", [0, 0.5]);
  assertTensor(tf.linspace(0, 1, 3), "float32", [0, 0.5, 1]);
  assertTensor(tf.constant([true, false]), "bool", [true, false]);
  assertTensor(tf.constant([1n, -(2n ** 63n)]), "int64", [1n, -(2n ** 63n)]);
  assertTensor(tf.constant(2n ** 64n - 1n, "uint64"), "uint64", 2n ** 64n - 1n);
  assertTensor(tf.addN([[1, 1], integers]), "int32", [6, 7]);
  assertTensor(tf.linspace(0, tf.constant(0.1, "float64"), 2), "float64", [0, 0.1]);
  assertRefused(() => tf.range(1, 2 ** 32, 2 ** 31), "TypeError", /dtype/);
  assertRefused(() => tf.constant(1e30, "int64"), "TypeError", /int64/);
  assertRefused(() => tf.range(0, 1, 0.5), "TensorpadError", /dtype/);
  assertRefused(() => tf.constant(1.5, "int32"), "TypeError", /1\.5/);
});

test("a large nest of numbers follows the same rules as a small one", () => {
  for (const rows of [2, 600]) {
    const nest = Array.from({ length: rows }, (_, row) => [row, row + 1]);
    const integers = tf.constant(nest, "int32");
    assertTensor(tf.constant(nest), "float32", nest);
    assertTensor(integers, "int32", nest);
    assertTensor(
      tf.subtract(integers, nest),
      "int32",
      nest.map(() => [0, 0]),
    );
    assertTensor(tf.constant(new Array(rows).fill(300), "uint8"), "uint8", new Array(rows).fill(44));
    assertTensor(tf.stack(nest), "float32", nest);
    assertTensor(tf.gather(tf.range(rows + 1), nest), "int32", nest);
    assertRefused(() => tf.constant([...nest, [1]]), "ValueError", /non-rectangular/);
    assertRefused(() => tf.constant([...nest, [1, 0.5]], "int32"), "TypeError", /int32/);
  }
});

test("a typed array keeps its type, and data() is a copy", () => {
  const dtypes = {
    float32: Float32Array,
    float64: Float64Array,
    int8: Int8Array,
    int16: Int16Array,
    int32: Int32Array,
    uint8: Uint8Array,
    uint16: Uint16Array,
    uint32: Uint32Array,
    int64: BigInt64Array,
    uint64: BigUint64Array,
  };
  for (const [dtype, Stored] of Object.entries(dtypes)) {
    const data = Stored.from("01234").subarray(1);
    const tensor = tf.constant(data, { shape: [2, 2] });
    assert.deepEqual([tensor.dtype, tensor.shape], [dtype, [2, 2]]);
    tensor.data().reverse();
    assert.deepEqual(tensor.data(), data);
  }
  assertTensor(tf.constant([Int8Array.of(1), Int8Array.of(2)]), "int8", [[1], [2]]);
  assertTensor(tf.constant(new Float32Array(0)), "float32", []);
});

test("data() has one form on every runtime, and constant() takes it back", () => {
  const halves = Float32Array.of(-0, 2 ** -24, 2 ** -14, 1.5, 65504, -Infinity, Number.NaN);
  assert.deepEqual([...tf.constant([...halves], "float16").data()], [...halves]);
  assertTensor(tf.constant(halves, "float16"), "float16", [...halves]);
  assert.deepEqual(tf.constant([1.5, -(2 ** 100)], "bfloat16").data(), Float32Array.of(1.5, -(2 ** 100)));
  assert.deepEqual(tf.constant([true, false]).data(), Uint8Array.of(1, 0));
  assertTensor(tf.constant(Uint8Array.of(1, 0), "bool"), "bool", [true, false]);
  assert.deepEqual(tf.complex([1, 3], [2, 4]).data(), Float32Array.of(1, 2, 3, 4));
  assertTensor(tf.constant([new tf.Complex(1, 2)]), "complex128", [new tf.Complex(1, 2)]);
  assert.deepEqual(tf.constant(["é", ""]).data(), [Uint8Array.of(0xc3, 0xa9), new Uint8Array(0)]);
  assert.deepEqual(tf.constant(Uint8Array.of(255, 0).buffer).data(), [Uint8Array.of(255, 0)]);
  assertTensor(tf.constant("\ufeff日本\0".repeat(40)), "string", "\ufeff日本\0".repeat(40));
});

test("a scalar serves as a number", () => {
  assert.equal(tf.constant([[2.5]]).item(), 2.5);
  assert.ok(tf.constant(2) < 3);
  assert.equal(JSON.stringify({ x: tf.constant([1, 2]) }), '{"x":[1,2]}');
  const pair = tf.constant([1, 2]);
  assertRefused(() => pair.item(), "ValueError", /exactly one element/);
});

test("optional arguments go by position or by name", () => {
  const a = tf.constant([
    [1, 2],
    [3, 4],
  ]);
  assertTensor(tf.reduceSum(a, 0, true), "float32", [[4, 6]]);
  assertTensor(tf.reduceSum(a, 0, { keepdims: true }), "float32", [[4, 6]]);
  assertTensor(tf.reduceSum(a, { axis: 1, keepdims: undefined }), "float32", [3, 7]);
  assertTensor(tf.reduceSum(a, null, true), "float32", [[10]]);
  assertTensor(tf.matmul(a, a, { transposeA: true }), "float32", [
    [10, 14],
    [14, 20],
  ]);
  assertTensor(tf.einsum("ij,ij->", a, a, { name: "dot" }), "float32", 30);
  assertTensor(tf.zeros(...runInNewContext('[Int32Array.of(1), { dtype: "bool" }]')), "bool", [false]);
  assertRefused(() => tf.reduceSum(a, { keepDim: true }), "TypeError", /keep_?dim/i);
  assertRefused(() => tf.reduceSum(a, 0, { axis: 0 }), "TypeError", /axis/);
  assertRefused(() => tf.add(a), "TypeError", /'y'/);
});

test("at() indexes as Python's brackets do", () => {
  const x = tf.reshape(tf.range(6), [2, 3]);
  assertTensor(x.at(-1, 0), "int32", 3);
  assertTensor(x.at(":", "::-2"), "int32", [
    [2, 0],
    [5, 3],
  ]);
  assertTensor(x.at("1:, ..., None"), "int32", [[[3], [4], [5]]]);
  assertTensor(x.at(null, tf.constant(1, "int32"), "1:"), "int32", [[4, 5]]);
  assertTensor(x.at(tf.greater(x, 3)), "int32", [4, 5]);
  assertTensor(x.at([false, true]), "int32", [[3, 4, 5]]);
  assert.deepEqual(
    [...x].map((row) => row.toArray()),
    [
      [0, 1, 2],
      [3, 4, 5],
    ],
  );
  assertRefused(() => x.at(2), "InvalidArgumentError", /out of bounds/);
  assertRefused(() => x.at(0.5), "TypeError", /Only integers/);
});

test("several results come as an array or by name", () => {
  assert.deepEqual(
    tf.split([1, 2, 3], [1, 2]).map((part) => part.toArray()),
    [[1], [2, 3]],
  );
  const { values, indices } = tf.math.topK([1, 3, 2], 2);
  assertTensor(values, "float32", [3, 2]);
  assertTensor(indices, "int32", [1, 2]);
});

test("seeds give TensorFlow's numbers", () => {
  tf.random.setSeed(42);
  assert.deepEqual(tf.random.uniform([2]).data(), Float32Array.of(0.6645621, 0.44100678));
});

test("the first tensors of a task carry their values, for a browser's console", async () => {
  await nextTask();
  const shown = (tensor) =>
    Reflect.ownKeys(tensor)
      .map((key) => tensor[key])
      .filter((value) => typeof value === "string");
  assert.deepEqual(shown(tf.constant([1, 2])), ["tf.Tensor([1. 2.], shape=(2,), dtype=float32)"]);
  assert.deepEqual(shown(tf.zeros([9, 9])), ["tf.Tensor(shape=[9,9], dtype=float32)"]);
});
