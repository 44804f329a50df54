import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, tf } from "./helpers.js";
import { cyclic, deep, detached, shared, throwing } from "./odd-values.js";

const disposed = tf.constant(1);
disposed.dispose();
const [floats, integers] = [tf.ones([2, 3]), tf.ones([2, 3], "int32")];
const reentrant = Object.defineProperty([0], 0, { get: () => tf.constant(1) });

const CASES = [
  ["a ragged list", () => tf.constant([[1, 2], [3]]), "ValueError", /non-rectangular/],
  ["mixed elements", () => tf.constant([1, "a"]), "ValueError", /mixed types/],
  ["an unknown dtype", () => tf.constant(1, "float31"), "TypeError", /float31/],
  ["two dtypes", () => tf.add(floats, integers), "InvalidArgumentError", /expected to be a float tensor/],
  ["a negative shape", () => tf.zeros([-1]), "InvalidArgumentError", /must be >= 0/],
  ["a fractional shape", () => tf.zeros([1.5]), "TensorpadError", /1\.5|float/],
  [
    "an overflowing shape",
    () => tf.zeros([2 ** 31 - 1, 2 ** 31 - 1, 2 ** 31 - 1]),
    "OpError",
    /more than 2\*\*63/,
  ],
  ["a huge shape", () => tf.zeros([1e6, 1e6]), "ResourceExhaustedError", /OOM/],
  ["a disposed tensor", () => tf.add(disposed, 1), "TensorpadError", /disposed/],
  ["reading a disposed tensor", () => disposed.data(), "TensorpadError", /disposed/],
  ["null", () => tf.constant(null), "ValueError", /None/],
  ["a date", () => tf.constant(new Date(0)), "ValueError", /Date/],
  ["a promise", () => tf.add(Promise.resolve(floats), 1), "ValueError", /Promise/],
  ["a cyclic array", () => tf.constant(cyclic()), "ValueError", /contains itself/],
  ["a deep array", () => tf.constant(deep(100_000)), "ValueError", /300 levels/],
  ["a rank above 254", () => tf.constant(deep(260)), "TensorpadError", /dimensions|rank/i],
  ["a sparse array", () => tf.constant(new Array(3)), "ValueError", /hole/],
  ["a vast sparse array", () => tf.constant(new Array(2 ** 32 - 1)), "ResourceExhaustedError", /values/],
  ["2^60 shared numbers", () => tf.constant(shared(1, 60)), "ResourceExhaustedError", /OOM/],
  ["2^60 shared strings", () => tf.constant(shared("a", 60)), "ResourceExhaustedError", /values/],
  ["a detached buffer", () => tf.constant(detached()), "TypeError", /detached/],
  ["a throwing element", () => tf.add(new Float32Array(9), throwing([0], 0)), "TypeError", /from a getter/],
  ["a throwing option", () => tf.zeros([1], throwing({}, "dtype")), "TypeError", /from a getter/],
  ["a getter that calls back", () => tf.constant(reentrant), "RuntimeError", /getter/],
  ["new Tensor", () => new tf.Tensor(), "TypeError", /comes from a function/],
];

for (const [name, ...expectation] of CASES) test(name, () => void assertRefused(...expectation));

test("a refused request leaves nothing staged for the next", () => {
  assert.throws(() => tf.add(Float32Array.of(7), cyclic()));
  assert.throws(() => tf.add(Float32Array.of(8), disposed));
  assert.deepEqual(tf.constant(Float32Array.of(1)).toArray(), [1]);
});

test("an error carries the op, its operands and the axis at fault", () => {
  const error = assertRefused(() => tf.add(floats, [1, 2]), "InvalidArgumentError", /Incompatible shapes/);
  assert.equal(error.name, "InvalidArgumentError");
  assert.ok(error instanceof Error && error instanceof tf.errors.OpError);
  assert.equal(error.op, "AddV2");
  assert.deepEqual(
    error.operands.map(({ shape }) => shape),
    [[2, 3], [2]],
  );
  assert.deepEqual(error.fault, { kind: "broadcast", left: [2, 3], right: [2], leftAxis: 1, rightAxis: 0 });
});

test("a TypeError is JavaScript's too", () => {
  const error = assertRefused(() => tf.constant(1, "nothing"), "TypeError", /nothing/);
  assert.ok(error instanceof TypeError && error instanceof tf.TensorpadError);
  assert.ok(!(error instanceof tf.errors.ValueError) && !(new TypeError() instanceof tf.TensorpadError));
});
