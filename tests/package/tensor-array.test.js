import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

test("plain numbers take the array's dtype", () => {
  const array = new tf.TensorArray("int32", 0, { dynamicSize: true });
  assertTensor(array.write(0, 4).scatter([2, 1], [6, 5]).stack(), "int32", [4, 5, 6]);
});

test("a scatter with one bad index writes nothing", () => {
  const array = new tf.TensorArray("float32", 2).unstack([1, 2]);
  assertRefused(() => array.scatter([0, 2], [7, 8]), "OutOfRangeError", /not resizeable/);
  assertTensor(array.stack(), "float32", [1, 2]);
});

test("in a graph, a write leaves the earlier version as it was", () => {
  new tf.Graph().asDefault(() => {
    const before = new tf.TensorArray("float32", 2).unstack([1, 2]);
    const stacks = [before.write(0, 9).stack(), before.stack()];
    assertTensor(new tf.Session().run(tf.concat(stacks, 0)), "float32", [9, 2, 1, 2]);
  });
});
