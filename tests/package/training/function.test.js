import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "../helpers.js";

const shown = (value) => JSON.stringify(value);

test("it traces once for each signature", () => {
  let runs = 0;
  const f = tf.function(() => void runs++);
  const [v, w] = [new tf.Variable(1), new tf.Variable(1)];
  const signatures = [
    [[tf.ones([2])], [tf.zeros([2])], [Float32Array.of(5, 6)]],
    [[tf.ones([3])]],
    [[tf.ones([2], "int32")]],
    [[[tf.ones([2])]]],
    [[{ a: tf.ones([]), b: 1 }], [{ b: 1, a: tf.zeros([]) }]],
    [[v], [v]],
    ...[w, 1, "1", 1n, 0, -0, NaN, null, undefined, "tensor", tf.abs].map((value) => [[value], [value]]),
  ];
  for (const [index, calls] of signatures.entries()) {
    for (const args of calls) f(...args);
    assert.deepEqual([runs, f.traceCount], [index + 1, index + 1]);
  }
});

test("a result keeps its structure, and is all that a call leaves behind", () => {
  const [v, x] = [new tf.Variable(1), tf.constant([1, 2])];
  const before = tf.memory();
  const f = tf.function(({ b, a }) => ({ z: [tf.subtract(tf.square(b), a), null], kind: "sum", v }));
  const results = [f({ b: x, a: x }), f({ a: x, b: x })];
  assert.equal(shown(results[1]), '{"z":[[0,2],null],"kind":"sum","v":1}');
  assert.equal(tf.memory().tensors, before.tensors + 4);
  tf.dispose(results);
  f.dispose();
  assert.deepEqual(tf.memory(), before);
});

test("an inputSignature or reduceRetracing makes one trace serve many shapes", () => {
  const sum = tf.function((x) => tf.reduceSum(x), { inputSignature: [{ shape: [null], dtype: "int32" }] });
  assert.equal(shown([sum([1, 2]), sum(tf.range(5)), sum.traceCount]), "[3,10,1]");
  assertRefused(() => sum([[1]]), "TypeError", /int32 of shape \[1,1\], but .* int32 of shape \[null\]/);
  assertRefused(() => sum(), "TypeError", /has 1 arguments, but the call has 0/);
  const relaxed = tf.function((x) => tf.reduceSum(x), { reduceRetracing: true });
  assert.equal(shown([[1, 2, 3, 4].map((n) => relaxed(tf.ones([n]))), relaxed.traceCount]), "[[1,2,3,4],2]");
});

test("variables are made once, and assignments and random draws happen in every call", () => {
  const counter = {
    add: tf.function(function (x) {
      this.total ??= new tf.Variable(tf.multiply(x, 10));
      return this.total.assignAdd(x);
    }),
  };
  assert.deepEqual(
    [1, 2, 3].map((x) => counter.add(tf.constant(x)).item()),
    [11, 13, 16],
  );
  const draw = tf.function(() => tf.random.uniform([]));
  assert.notEqual(draw().item(), draw().item());
  assert.throws(
    tf.function(() => new tf.Variable(1)),
    /singleton|only supports/,
  );
});

test("tapes, custom gradients, composites and other traced functions work within it", () => {
  const w = new tf.Variable([1.4, 2.6]);
  const round = tf.customGradient((x) => {
    const slope = tf.add(x, 0);
    return [tf.round(x), (dy) => tf.multiply(dy, tf.round(slope))];
  });
  const inner = tf.function((x) => tf.tidy(() => tf.square(round(x))));
  const gradient = (f) => {
    const tape = new tf.GradientTape();
    return tape.gradient(tape.record(f), w);
  };
  assertTensor(
    gradient(() => inner(w)),
    "float32",
    [2, 18],
  );
  assertTensor(tf.function(() => gradient(() => inner(w)))(), "float32", [2, 18]);
  assert.ok(tf.function(() => gradient(() => tf.gather(w, [1])))() instanceof tf.IndexedSlices);
  const rows = tf.function((ragged) => tf.reduceSum(ragged, 1));
  assertTensor(rows(tf.ragged.constant([[1, 2], [4]])), "float32", [3, 4]);
});

test("a failed trace leaves the mode and the memory as they were", () => {
  const x = tf.constant(1);
  const calling = (f) => () => tf.function(f)(x);
  assert.throws(
    calling((x) => x.item()),
    tf.TensorpadError,
  );
  assertRefused(
    calling((x) => tf.matmul(x, x)),
    "ValueError",
    /rank/,
  );
  assertRefused(
    calling(async (x) => x),
    "TypeError",
    /async/,
  );
  assertRefused(
    calling((x) => new Map([[0, x]])),
    "TypeError",
    /returned a value of type Map/,
  );
  assertRefused(() => tf.function(tf.abs, { jit: true }), "TypeError", /no option 'jit'/);
  assertRefused(() => tf.function(tf.abs, null), "TypeError", /must be a plain object/);
  assertRefused(() => tf.function(tf.abs, { inputSignature: [[2]] }), "TypeError", /a spec for each/);
  assertRefused(() => tf.cond([true, false], Number, Number), "ValueError", /must be a scalar/);
  const recursive = tf.function((x) => recursive(x));
  assertRefused(() => recursive(x), "RuntimeError", /cannot call itself/);
  assert.equal(tf.executingEagerly(), true);
});

for (const [mode, wrap] of Object.entries({ eagerly: (f) => f, traced: tf.function })) {
  test(`cond runs one branch ${mode}, and has its gradient`, () => {
    const count = new tf.Variable(0);
    const f = wrap((x) =>
      tf.cond(
        tf.greater(x, 0),
        () => ({ y: tf.square(x), n: count.assignAdd(1) }),
        () => ({ n: -1, y: x }),
      ),
    );
    const both = (x) =>
      tf
        .valueAndGrad((x) => f(x).y)(x)
        .map(Number);
    assert.deepEqual([both(3), both(-2), count.item()], [[9, 6], [-2, 1], 1]);
    assertTensor(f(tf.constant(0)).n, "float32", -1);
  });

  test(`whileLoop runs ${mode}, with nests, limits, growing shapes and gradients`, () => {
    const power = wrap((x, maximumIterations) => {
      const body = (i, { y }) => [tf.add(i, 1), { y: tf.multiply(y, x) }];
      return tf.whileLoop((i) => tf.less(i, 4), body, [0, { y: 1 }], { maximumIterations })[1].y;
    });
    assert.equal(shown([undefined, 2, 0].map((limit) => power(tf.constant(3), limit))), "[81,9,1]");
    assert.equal(shown(tf.valueAndGrad(power)(2)), "[16,32]");
    const doubled = wrap((x) =>
      tf.whileLoop(
        (x) => tf.less(tf.size(x), 3),
        (x) => [tf.concat([x, x], 0)],
        [x],
        { shapeInvariants: [[null]] },
      ),
    );
    assert.equal(shown(doubled(tf.constant([7]))), "[[7,7,7,7]]");
    const squares = wrap(() => {
      const body = (i, list) => [tf.add(i, 1), list.write(i, tf.square(i))];
      return tf
        .whileLoop((i) => tf.less(i, 3), body, [tf.constant(0, "int32"), new tf.TensorArray("int32", 3)])[1]
        .stack();
    });
    assertTensor(squares(), "int32", [0, 1, 4]);
    const bare = wrap(() =>
      tf.whileLoop(
        () => true,
        (i) => i,
        [0],
      ),
    );
    assert.throws(bare, /starts with \[tensor\], but its body returns tensor/);
  });
}

test("traced branches must agree", () => {
  const choose = (first, second) => () => tf.function((p) => tf.cond(p, first, second))(tf.constant(true));
  assert.throws(
    choose(
      () => [1],
      () => ({ a: 1 }),
    ),
    /return \[tensor\] and \{a:tensor\}/,
  );
  assert.throws(
    choose(
      () => 1,
      () => 1n,
    ),
    /float32 where false_fn gives int64/,
  );
});

test("reading a value or an unknown length while tracing says what to do instead", () => {
  const open = { inputSignature: [{ shape: [null, 2] }] };
  assert.throws(
    () => tf.function((x) => x.reduceSum().item(), open)([[1, 2]]),
    /Return this one, or branch with tf\.cond/,
  );
  assert.throws(
    () => tf.function((x) => x.reshape([x.shape[0], -1]), open)([[1, 2]]),
    /null for an unknown length\. Use -1/,
  );
});
