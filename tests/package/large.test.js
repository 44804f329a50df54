// Fills the core's 4 GiB, so it has a process to itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

const MIB = 2 ** 20;

test("a tensor of 1 GiB goes in and comes out", () => {
  const data = new Float32Array(256 * MIB);
  data[data.length - 1] = 7;
  const tensor = tf.constant(data);
  assert.equal(tensor.data().at(-1), 7);
  assertTensor(tf.argmax(tensor), "int64", BigInt(data.length - 1));
  assertRefused(() => tensor.toArray(), "ResourceExhaustedError", /data\(\)/);
  tensor.dispose();
});

test("running out of memory loses nothing, and addresses above 2 GiB work", () => {
  const variable = new tf.Variable([1, 2]);
  const blocks = [];
  const addBlock = () => blocks.push(tf.fill([32 * MIB], blocks.length));
  assert.throws(() => {
    for (;;) addBlock();
  }, tf.errors.ResourceExhaustedError);
  assert.ok(blocks.length >= 28, `only ${blocks.length} blocks of 128 MiB fit`);
  assertRefused(addBlock, "ResourceExhaustedError", /tidy/);
  assertRefused(() => tf.constant(new Float32Array(64 * MIB)), "ResourceExhaustedError", /tidy/);
  assert.deepEqual(
    blocks.map((block) => block.at(-1).item()),
    [...blocks.keys()],
  );
  assertTensor(variable.assignAdd([1, 1]), "float32", [2, 3]);

  // The room that this frees is at the top of the memory, so that is where the next requests go.
  tf.dispose(blocks.splice(-2));
  assert.equal(blocks.at(-1).data().at(-1), blocks.length - 1);
  assert.equal(
    tf
      .constant(new Int32Array(32 * MIB).fill(5))
      .data()
      .at(-1),
    5,
  );
  const text = "x".repeat(8 * MIB);
  assert.ok(tf.constant(text).item() === text);
  tf.dispose(blocks);
});

test("a loop that forgets its small tensors gets the same error", () => {
  const [small, medium] = [tf.constant(1), tf.ones([1000])];
  for (const x of [medium, small]) {
    const before = tf.memory();
    tf.tidy(() => {
      assert.throws(() => {
        for (;;) tf.add(x, x);
      }, /OOM.*tidy/s);
      assert.throws(() => tf.unstack(tf.range(1e5)), tf.errors.ResourceExhaustedError);
      assert.equal(x.data()[0], 1);
    });
    assert.deepEqual(tf.memory(), before);
    assert.equal(tf.add(x, x).data()[0], 2);
  }
});
