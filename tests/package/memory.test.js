import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { assertRefused, assertTensor, nextTask, tf } from "./helpers.js";

/** What the tests before this one forgot must not be collected while it counts. */
async function collectGarbage() {
  for (let round = 0; round < 4; round++) {
    await nextTask();
    globalThis.gc();
  }
  await nextTask();
}

const tensorsSince = (before) => tf.memory().tensors - before.tensors;

/** Bytes outside JavaScript's heap, which include the core's memory, and bytes inside it. */
function footprint() {
  globalThis.gc();
  const { external, heapUsed } = process.memoryUsage();
  return external + heapUsed;
}

function assertFlat(round, rounds) {
  for (let i = 0; i < rounds / 10; i++) round();
  const [memory, bytes] = [tf.memory(), footprint()];
  for (let i = 0; i < rounds; i++) round();
  assert.deepEqual(tf.memory(), memory);
  assert.ok(footprint() - bytes < 500_000, `grew by ${footprint() - bytes} bytes`);
}

test("dispose frees at once, and twice is harmless", () => {
  const before = tf.memory();
  const [a, b] = [tf.zeros([250]), tf.zeros([250])];
  assert.deepEqual(tf.memory(), { ...before, tensors: before.tensors + 2, bytes: before.bytes + 2000 });
  a.dispose();
  const successor = tf.constant(5);
  a.dispose();
  assert.equal(successor.item(), 5);
  assert.deepEqual([a.isDisposed, successor.isDisposed], [true, false]);
  assert.match(inspect(a), /disposed/);
  b[Symbol.dispose]();
  tf.dispose({ nested: [successor] });
  assert.deepEqual(tf.memory(), before);
});

test("tidy keeps its result, variables, kept tensors and what came before", () => {
  const earlier = tf.constant(1);
  const before = tf.memory();
  let variable;
  let kept;
  const result = tf.tidy(() => {
    variable = new tf.Variable(tf.add(earlier, 1));
    kept = tf.tidy(() => tf.keep(tf.constant(7)));
    tf.constant(0).dispose();
    const nest = { earlier, sums: new Map([["sum", tf.tidy(() => tf.add(tf.add(earlier, 1), 1))]]) };
    tf.tidy(() => tf.constant(9));
    return Object.assign(nest, { nest });
  });
  assert.equal(tensorsSince(before), 2);
  assert.deepEqual([variable, kept, earlier, result.sums.get("sum")].map(Number), [2, 7, 1, 3]);
});

test("tidy keeps the tensors in an instance of the user's class", () => {
  class Layer {
    weights = [tf.constant(2)];
  }
  assert.equal(tf.tidy(() => new Layer()).weights[0].item(), 2);
});

test("tidy frees when its body throws, and refuses an async one", () => {
  assertRefused(() => tf.tidy(() => tf.add(tf.ones([2]), tf.ones([3]))), "InvalidArgumentError", /shapes/);
  assertRefused(() => tf.tidy(async () => tf.ones([2])), "TypeError", /async/);
  assertRefused(() => tf.tidy(() => Promise.resolve(tf.ones([2]))), "TypeError", /async/);
});

test("forgotten tensors and variables are reclaimed, and held ones are not", async () => {
  const held = tf.constant(3);
  await collectGarbage();
  const before = tf.memory();
  (() => {
    for (let i = 0; i < 1000; i++) new tf.Variable(tf.zeros([10]));
  })();
  assert.equal(tensorsSince(before), 1000);
  await collectGarbage();
  assert.deepEqual(tf.memory(), before);
  assertTensor(held, "float32", 3);
});

test("a graph's variable keeps its constraint when nothing refers to it", async () => {
  const graph = new tf.Graph();
  graph.asDefault(() => void new tf.Variable(1, { constraint: tf.abs }));
  await collectGarbage();
  assert.equal(
    graph.asDefault(() => tf.trainableVariables()[0].constraint),
    tf.abs,
  );
});

test("memory is flat over a million small ops under tidy", () => {
  const x = tf.constant([1, 2]);
  assertFlat(() => tf.tidy(() => void tf.multiply(tf.add(x, 1), x)), 500_000);
});

test("memory is flat when each tensor is disposed after its successor is made", () => {
  let x = tf.constant(0);
  assertFlat(() => {
    const previous = x;
    x = tf.add(x, 1);
    previous.dispose();
  }, 100_000);
});

test("memory is flat over training steps", () => {
  const w = new tf.Variable([1, 2]);
  const step = () => {
    const tape = new tf.GradientTape({ persistent: true });
    w.assignSub(
      tf.multiply(
        tape.gradient(
          tape.record(() => tf.reduceSum(tf.square(w))),
          w,
        ),
        0.01,
      ),
    );
  };
  assertFlat(() => tf.tidy(step), 20_000);
});

test("memory is flat over 10,000 failing calls", () => {
  const data = new Float32Array(1000);
  assertFlat(() => assert.throws(() => tf.add(data, [1, 2]), tf.errors.InvalidArgumentError), 10_000);
});
