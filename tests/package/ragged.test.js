// Ragged tensors, as JavaScript meets them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { tf } from "./helpers.js";

const digits = () => tf.ragged.constant([[3, 1, 4], [], [5]]);

test("a ragged tensor is an object of its class, which reads, prints, indexes and iterates", () => {
  const rows = digits();
  assert.ok(rows instanceof tf.RaggedTensor);
  assert.deepEqual([rows.shape, rows.dtype, rows.raggedRank], [[3, null], "float32", 1]);
  assert.deepEqual(rows.toArray(), [[3, 1, 4], [], [5]]);
  assert.equal(String(rows), "<tf.RaggedTensor [[3.0, 1.0, 4.0], [], [5.0]]>");
  assert.deepEqual(rows.at(":", "-2:").toArray(), [[1, 4], [], [5]]);
  assert.equal(JSON.stringify([...rows]), "[[3,1,4],[],[5]]");
  assert.equal(JSON.stringify(tf.cast(rows, "int64")), "[[3,1,4],[],[5]]");
});

test("plain numbers follow a ragged operand's dtype", () => {
  const rows = tf.cast(digits(), "int32");
  assert.deepEqual(tf.add(1, rows).toArray(), [[4, 2, 5], [], [6]]);
  assert.deepEqual(tf.where(tf.greater(rows, 3), rows, 0).toArray(), [[0, 0, 4], [], [5]]);
  assert.deepEqual(tf.concat([rows, [[7], [8], [9]]], 1).toArray(), [[3, 1, 4, 7], [8], [5, 9]]);
  assert.deepEqual(tf.gather(rows, [2, 0]).toArray(), [[5], [3, 1, 4]]);
  assert.deepEqual(tf.reduceSum(rows, 1).toArray(), [8, 0, 5]);
  assert.deepEqual(tf.ragged.mapFlatValues(tf.multiply, rows, 2).toArray(), [[6, 2, 8], [], [10]]);
});

test("long arrays and typed arrays give the rows that short ones do", () => {
  const long = Array.from({ length: 3000 }, (_, index) => index);
  for (const row of [long, Float32Array.from(long)]) {
    assert.deepEqual(tf.ragged.constant([[], row, [1]]).toArray(), [[], long, [1]]);
  }
  const rows = tf.RaggedTensor.fromRowStarts(long, long);
  assert.deepEqual([rows.rowSplits.dtype, rows.shape], ["int64", [3000, null]]);
  assert.deepEqual(tf.ragged.constant([long, long]).shape, [2, null]);
  assert.deepEqual(tf.RaggedTensor.fromNestedRowLengths([1], [[1], [1]]).toArray(), [[[1]]]);
});

test("tidy frees a ragged tensor, and reading one leaves nothing behind", () => {
  const before = tf.memory().tensors;
  let dropped;
  const kept = tf.tidy(() => {
    dropped = digits();
    return tf.expandDims(dropped, 1);
  });
  assert.deepEqual(kept.toArray(), [[[3, 1, 4]], [[]], [[5]]]);
  assert.deepEqual([dropped.isDisposed, kept.isDisposed, tf.memory().tensors], [true, false, before]);
});

test("a gradient with respect to a ragged tensor is ragged", () => {
  const [rows, tape] = [digits(), new tf.GradientTape()];
  const loss = tape.record(() => {
    tape.watch(rows);
    return tf.reduceSum(tf.square(rows));
  });
  assert.deepEqual(tape.gradient(loss, rows).toArray(), [[6, 2, 8], [], [10]]);
});

test("malformed splits that were not validated give an error or a result, and never a trap", () => {
  const uses = [
    (rows) => rows.toTensor(),
    (rows) => rows.toSparse(),
    (rows) => rows.at("::-1", "1:"),
    (rows) => rows.mergeDims(0, 1),
    (rows) => tf.add(rows, [[1], [2]]),
    (rows) => tf.reduceSum(rows, 0),
    (rows) => tf.reduceMax(rows, 1),
    (rows) => tf.tile(rows, [2, 2]),
    (rows) => tf.concat([rows, rows], 1),
    (rows) => tf.strings.ngrams(tf.asString(rows), 2),
    (rows) => tf.strings.unicodeEncode(tf.cast(rows, "int32"), "UTF-8"),
    (rows) => tf.strings.format("{}", [rows]),
  ];
  const malformed = [
    [0, 3, 2],
    [0, 2, 9],
    [-1, 1, 3],
    [1, 2, 3],
    [0n, 1n, 2n ** 62n],
    [0n, -(2n ** 63n), 3n],
  ];
  for (const splits of malformed) {
    assert.throws(() => tf.RaggedTensor.fromRowSplits([1, 2, 3], splits), tf.errors.InvalidArgumentError);
    const rows = tf.RaggedTensor.fromRowSplits([1, 2, 3], splits, { validate: false });
    assert.match(String(rows), /^tf.RaggedTensor\(values=/);
    assert.throws(() => rows.toTensor(), /Invalid row_splits/);
    for (const use of uses) {
      try {
        String(use(rows));
      } catch (error) {
        assert.match(error.name, /^(InvalidArgument|ResourceExhausted)Error$/, `${use}: ${error}`);
      }
    }
  }
});
