// It has a process to itself, since what other tests hold or collect would change when the collector runs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextTask, tf } from "./helpers.js";

const MIB = 2 ** 20;

test("memory levels off in a loop that forgets its tensors and yields", async () => {
  const held = tf.ones([1000]);
  let peak = 0;
  // It forgets 6,000 MiB in all. Left to itself, Node's collector lets about 800 MiB of that pile up.
  for (let step = 0; step < 3000; step++) {
    tf.zeros([2 * MIB], "uint8");
    peak = Math.max(peak, tf.memory().bytes);
    await nextTask();
  }
  assert.ok(peak < 256 * MIB, `it reached ${peak / MIB} MiB`);
  assert.equal(tf.reduceSum(held).item(), 1000);
});
