// A value that is made of tensors, as JavaScript meets it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { tf } from "./helpers.js";

const rows = () => new tf.IndexedSlices([[1, 2]], [1], [2, 2]);

test("tidy frees a composite that it does not return, and the one that it returns stays whole", () => {
  let dropped;
  const kept = tf.tidy(() => {
    dropped = rows();
    return rows();
  });
  assert.deepEqual([dropped.isDisposed, kept.isDisposed], [true, false]);
  assert.deepEqual(kept.values.toArray(), [[1, 2]]);
});

test("a session fetches a composite as its fields, and takes a list as its feed", () => {
  new tf.Graph().asDefault(() => {
    const [x, session] = [rows(), new tf.Session()];
    const { values, indices, denseShape } = session.run(x, new Map([[x, [[[3, 4]], [0]]]]));
    assert.deepEqual([values.toArray(), indices.toArray(), denseShape.toArray()], [[[3, 4]], [0], [2, 2]]);
    assert.throws(() => session.run(x, new Map([[x, 1]])), /a list with a value for each of its tensors/);
  });
});
