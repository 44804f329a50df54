// Sparse tensors and lookup tables, as JavaScript meets them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { tf } from "./helpers.js";

const DENSE = [
  [0, 7, 0],
  [5, 0, 2],
];
const dense = (sparse) => tf.sparse.toDense(sparse).toArray();

test("a sparse tensor is an object of its class, with int64 indices made of plain numbers", () => {
  const sparse = new tf.SparseTensor([[0, 1]], [7], [2, 3]);
  assert.ok(sparse instanceof tf.sparse.SparseTensor && tf.isTensor(sparse));
  assert.deepEqual([sparse.shape, sparse.dtype, sparse.indices.dtype], [[2, 3], "float32", "int64"]);
  assert.ok(tf.negative(sparse) instanceof tf.SparseTensor);
  assert.match(`${sparse}`, /^SparseTensor\(indices=tf\.Tensor\(\[\[0 1\]\]/);
});

test("plain numbers beside a sparse tensor take its dtype", () => {
  const sparse = tf.sparse.fromDense(tf.constant(DENSE, "int32"));
  assert.deepEqual(tf.sparse.toDense(sparse, -1).toArray()[0], [-1, 7, -1]);
  assert.deepEqual(tf.sparse.add(sparse, DENSE).toArray()[1], [10, 0, 4]);
  assert.deepEqual(tf.sparse.sparseDenseMatmul(sparse, [[1], [2], [3]]).toArray(), [[14], [11]]);
  assert.deepEqual(
    dense(tf.sparse.mapValues((values, by) => tf.multiply(values, by), sparse, 2))[1],
    [10, 0, 4],
  );
});

test("tidy frees sparse tensors and initializers, and keeps tables", () => {
  let dropped, pairs, table;
  const kept = tf.tidy(() => {
    dropped = tf.sparse.fromDense(DENSE);
    pairs = new tf.lookup.KeyValueTensorInitializer(["a"], [1]);
    table = new tf.lookup.StaticHashTable(pairs, -1);
    return tf.sparse.transpose(dropped);
  });
  assert.deepEqual([dropped.isDisposed, pairs.isDisposed], [true, true]);
  assert.deepEqual(dense(kept)[0], [0, 5]);
  assert.deepEqual(table.lookup(["a", "b"]).toArray(), [1, -1]);
});

test("a shape that no memory holds costs nothing until it is made dense", () => {
  const vast = new tf.SparseTensor([[2 ** 30, 3]], [4], [2 ** 31, 2 ** 31]);
  const moved = tf.sparse.reshape(tf.sparse.transpose(tf.sparse.add(vast, vast)), [-1]);
  assert.deepEqual(moved.indices.toArray(), [[3n * 2n ** 31n + 2n ** 30n]]);
  assert.equal(tf.sparse.reduceSum(moved).toArray(), 8);
  for (const densify of [
    tf.sparse.toDense,
    (x) => tf.sparse.reduceSum(x, 0),
    (x) => tf.sparse.fillEmptyRows(x, 0),
  ])
    assert.throws(() => densify(vast), tf.errors.ResourceExhaustedError);
});

test("wild indices and shapes give a result or an error, and the core goes on", () => {
  const numbers = [0n, 1n, 2n, -1n, 2n ** 31n, 2n ** 32n, 2n ** 63n - 1n, -(2n ** 63n)];
  const { sparse: s } = tf;
  const uses = [
    ...[s.toDense, s.reorder, s.transpose, s.expandDims, s.reduceMax].map((use) => (x) => use(x)),
    (x) => s.toDense(x, 0, false),
    (x) => s.add(x, s.transpose(x), 1),
    (x) => s.add(x, tf.ones([2, 2])),
    (x) => s.maximum(x, x),
    (x) => s.concat(1, [x, x]),
    (x) => s.reshape(x, [-1]),
    (x, at) => s.slice(x, [at, 0n], [2n, at]),
    (x) => s.reduceSum(x, 1),
    (x) => s.sparseDenseMatmul(x, tf.ones([2, 2])),
    (x) => s.fillEmptyRows(x, 0),
    (x, at) => s.bincount(x.withValues([at, 1n]), { axis: -1 }),
  ];
  let results = 0;
  for (const at of numbers)
    for (const length of [-1n, 0n, 2n, 2n ** 62n, 2n ** 63n - 1n])
      for (const use of uses)
        tf.tidy(() => {
          try {
            use(
              new tf.SparseTensor(
                [
                  [1n, at],
                  [at, 0n],
                ],
                [1, 2],
                [length, 2n],
              ),
              at,
            );
            results++;
          } catch (error) {
            assert.match(
              error.name,
              /^(InvalidArgument|Internal|ResourceExhausted|Value)Error$/,
              `${use}: ${error}`,
            );
          }
        });
  assert.ok(results > 100);
  assert.deepEqual(dense(s.fromDense(DENSE)), DENSE);
});

test("a table that refuses an insertion is as it was", () => {
  const table = new tf.lookup.experimental.MutableHashTable("string", "int32", 0);
  table.insert(["b", "a"], [1, 2]);
  assert.throws(() => table.insert(["a", "c"], [9]), /Expected shape \[2\] for value/);
  assert.deepEqual(
    table.export().map((part) => part.toArray()),
    [
      ["b", "a"],
      [1, 2],
    ],
  );
});
