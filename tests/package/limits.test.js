// Past each limit of docs/limits.md, the refusal comes before the work does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { tf } from "./helpers.js";
import { deep, shared } from "./odd-values.js";

const VAST = 2 ** 30;
const [row, column, long] = [tf.ones([2 ** 16]), tf.ones([2 ** 16, 1]), tf.zeros([2 ** 24 + 1, 2])];
const inputs = new Array(65).fill(row);

const PAST_A_LIMIT = {
  ResourceExhaustedError: [
    () => tf.zeros([2 ** 29]),
    () => tf.range(VAST),
    () => tf.eye(2 ** 16),
    () => tf.fill([VAST], "a"),
    () => tf.random.normal([VAST]),
    () => tf.oneHot([1], VAST),
    () => tf.repeat([1], VAST),
    () => tf.add(row, column),
    () => tf.matmul(column, column, { transposeB: true }),
    () => tf.constant(shared(1, 28)),
    () => tf.constant(shared(true, 23)),
    () => tf.constant([1, shared(1, 40)]),
    () => tf.constant(shared("a".repeat(1e6), 20)),
    () => long.toArray(),
  ],
  InvalidArgumentError: [
    () => tf.zeros(new Array(255).fill(1)),
    () => tf.unstack(long),
    () => tf.strings.asString(1, { precision: 65_536 }),
  ],
  ValueError: [
    () => tf.constant(deep(255)),
    () => tf.constant(deep(301)),
    () => tf.random.Generator.fromSeed(1).split(65_537),
    () => tf.einsum(inputs.map(() => "i").join(), ...inputs),
  ],
  NotInTensorpadError: [() => tf.random.setSeed(2n ** 64n)],
};

for (const [name, calls] of Object.entries(PAST_A_LIMIT)) {
  for (const call of calls) {
    test(String(call), () => {
      // The processor's time, unlike the clock's, does not grow on a busy machine.
      const [start, resident] = [process.cpuUsage(), process.memoryUsage.rss()];
      assert.throws(call, tf.errors[name]);
      const { user, system } = process.cpuUsage(start);
      assert.ok(user + system < 1e6, `took ${user + system} microseconds`);
      const grown = process.memoryUsage.rss() - resident;
      assert.ok(grown < 50e6, `took ${grown} bytes`);
    });
  }
}

test("a rank of 254 works", () => {
  const x = tf.constant(deep(254));
  assert.deepEqual(tf.transpose(tf.add(x, 0)).toArray(), deep(254));
});
