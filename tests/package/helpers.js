import assert from "node:assert/strict";
import * as tf from "tensorpad";

await tf.ready();

export { tf };

export function assertTensor(tensor, dtype, values) {
  assert.deepEqual([tensor.dtype, tensor.toArray()], [dtype, values]);
}

/** The call throws this error, leaks nothing, and leaves the core working. Gives the error. */
export function assertRefused(call, name, message) {
  const before = tf.memory();
  let thrown;
  assert.throws(call, (error) => {
    thrown = error;
    return true;
  });
  assert.ok(thrown instanceof tf.errors[name], `expected ${name}, but got ${thrown.stack}`);
  assert.match(thrown.message, message);
  assert.deepEqual(tf.memory(), before);
  assert.equal(
    tf.tidy(() => tf.add([1, 2], 3).size),
    2,
  );
  return thrown;
}

export const nextTask = () => new Promise((resolve) => setTimeout(resolve, 1));
