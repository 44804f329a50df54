import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

test("plain numbers serve as seeds, and as the bounds of any dtype", () => {
  assertTensor(tf.random.statelessUniform([2], [1, 2]), "float32", [0.8440604209899902, 0.19204533100128174]);
  assertTensor(tf.random.uniform([2], 7, 8, "int32"), "int32", [7, 7]);
  assertTensor(tf.random.uniform([1], { minval: 7, maxval: 8, dtype: "int64" }), "int64", [7n]);
  tf.random.setSeed(3);
  assertTensor(tf.random.uniform([2]), "float32", [0.13366317749023438, 0.5678530931472778]);
  tf.random.setSeed(null);
  assert.notDeepEqual(tf.random.uniform([4]).toArray(), tf.random.uniform([4]).toArray());
});

test("a generator moves only when a draw succeeds", () => {
  const generator = tf.random.Generator.fromSeed(1);
  assertRefused(() => generator.uniform([2], 9, 1, "int32"), "InvalidArgumentError", /minval < maxval/);
  assertTensor(generator.state, "int64", [1n, 0n, 0n]);
  assertTensor(generator.binomial([6], 10, 0.3), "int32", [2, 3, 4, 2, 1, 6]);
  assertTensor(tf.random.Generator.fromSeed(9n).state, "int64", [9n, 0n, 0n]);
  assertTensor(generator.binomial([1], Number.NaN, 0.5, "float32"), "float32", [Number.NaN]);
  assert.equal(generator.split(2).length, 2);
  assertRefused(() => generator.split(1e6), "ValueError", /at most 65536/);
});

test("initializers, strings and quantization take plain values", () => {
  assertTensor(tf.constantInitializer(2).call([2], "int32"), "int32", [2, 2]);
  assertTensor(tf.strings.toNumber(tf.strings.asString([1.5], { precision: 1 })), "float32", [1.5]);
  assertTensor(tf.quantization.quantize([1, 2], 0, 3, "quint8").output, "quint8", [85, 170]);
  assertRefused(() => tf.strings.asString([1, 2], { width: 2e9 }), "ResourceExhaustedError", /2 results/);
});

test("an array that no summary shortens enough prints without its elements", () => {
  assert.match(String(tf.zeros(Array(22).fill(2), "int8")), /^tf\.Tensor\(\[\.\.\.\], shape=\(2, 2,/);
});
