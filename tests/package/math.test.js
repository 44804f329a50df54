import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

const integers = () => tf.constant([7, -7], { dtype: "int32" });

test("plain numbers take the other operand's dtype, on either side", () => {
  assertTensor(tf.maximum(0, integers()), "int32", [7, 0]);
  assertTensor(tf.math.floormod(integers(), 4), "int32", [3, 1]);
  assertTensor(tf.clipByValue(integers(), -1, 1), "int32", [1, -1]);
  assertTensor(tf.addN([[1, 1], integers()]), "int32", [8, -6]);
  assertTensor(tf.pow(4, 0.5), "float32", 2);
  assert.equal(tf.complex(0, tf.constant(1, { dtype: "float64" })).dtype, "complex128");
  const whole = integers();
  assertRefused(() => tf.less(whole, 0.5), "TypeError", /int32/);
  new tf.Graph().asDefault(() => assert.equal(tf.minimum(0, tf.placeholder("int64")).dtype, "int64"));
});

test("axes are integers", () => {
  const matrix = [
    [1, 5],
    [4, 2],
  ];
  assertTensor(tf.reduceSum(matrix, [0, 1]), "float32", 12);
  assertTensor(tf.reduceMax(matrix, -1, { keepdims: true }), "float32", [[5], [4]]);
  assertTensor(tf.argmax(matrix, 1, "int32"), "int32", [1, 0]);
  assertTensor(tf.cumsum([1, 2, 3], { reverse: true }), "float32", [6, 5, 3]);
  assertRefused(() => tf.reduceSum(matrix, 0.5), "TypeError", /int32/);
  assertRefused(() => tf.reduceSum(matrix, 2), "InvalidArgumentError", /Invalid reduction dimension/);
});

test("saturateCast saturates at the 64-bit limits too", () => {
  assertTensor(tf.saturateCast([1e300, -1e300], "int64"), "int64", [2n ** 63n - 1024n, -(2n ** 63n)]);
  assertTensor(tf.saturateCast(new BigInt64Array([2n ** 63n - 1n, -1n]), "uint64"), "uint64", [
    2n ** 63n - 1n,
    0n,
  ]);
  assertTensor(tf.saturateCast(new BigUint64Array([2n ** 64n - 1n]), "int64"), "int64", [2n ** 63n - 1n]);
  assertTensor(tf.saturateCast(new Uint32Array([300]), "int8"), "int8", [127]);
});
