import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "./helpers.js";

const { fromImageData, toImageData } = tf.image;
const image = { width: 2, height: 1, data: Uint8ClampedArray.of(1, 2, 3, 4, 5, 6, 7, 8) };

test("an ImageData goes in and comes out, and leaves only its tensor", () => {
  const before = tf.memory().tensors;
  const rgb = fromImageData(image, { channels: 3 });
  assert.deepEqual([...toImageData(rgb).data], [1, 2, 3, 255, 5, 6, 7, 255]);
  assert.equal(tf.memory().tensors, before + 1);
  assertTensor(rgb.at(0, 1), "uint8", [5, 6, 7]);
  assert.deepEqual(toImageData(fromImageData(image)), image);
});

test("grey fills the three colours, and values are clamped", () => {
  const pixel = (values, dtype) => [...toImageData(tf.constant([[values]], dtype)).data];
  assert.deepEqual(pixel(1, "float64"), [255, 255, 255, 255]);
  assert.deepEqual(pixel([9, 8], "uint8"), [9, 9, 9, 8]);
  assert.deepEqual(pixel([-1, 0.5, 2], "float16"), [0, 127, 255, 255]);
  assert.deepEqual(pixel([-1, 7, 300], "int32"), [0, 7, 255, 255]);
  assert.deepEqual(pixel([true, false, true], "bool"), [255, 0, 255, 255]);
});

test("what is no image is refused", () => {
  const batch = tf.zeros([1, 2, 2, 3]);
  assertRefused(() => toImageData(batch), "ValueError", /one image of a batch/);
  assertRefused(() => toImageData([1, 2]), "ValueError", /the shape is \[2\]/);
  assertRefused(() => fromImageData({ width: 2, height: 2 }), "TypeError", /getImageData/);
  assertRefused(() => fromImageData(image, 3), "ValueError", /\{ channels: 3 \}/);
});
