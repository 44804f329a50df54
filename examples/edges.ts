// An image pipeline: decodes a picture, shrinks it, turns it grey, blurs it, finds its edges, and writes a PNG.
import { readFile, writeFile } from "node:fs/promises";
import * as tf from "tensorpad";
import * as codecs from "tensorpad/codecs";

const LONGEST_SIDE = 512;

const [input, output] = process.argv.slice(2);
if (!output) {
  console.error("Usage: edges.js PICTURE EDGES.png");
  process.exit(2);
}

await codecs.ready();

/** The 3 by 3 filter that applies one row of weights downwards, and another across. */
const filter = (down: number[], across: number[]) =>
  tf.reshape(down, [3, 1, 1, 1]).multiply(tf.reshape(across, [1, 3, 1, 1]));

/** Repeats the border, so that it is not taken for an edge. */
const filtered = (images: tf.Tensor, filters: tf.Tensor) =>
  images
    .pad(
      [
        [0, 0],
        [1, 1],
        [1, 1],
        [0, 0],
      ],
      { mode: "SYMMETRIC" },
    )
    .conv2d(filters, 1, "VALID");

// One trace serves pictures of any size, and frees each stage once the next is made.
const edges = tf.function(
  (picture) => {
    const [smooth, slope] = [
      [0.25, 0.5, 0.25],
      [-1, 0, 1],
    ];
    const blurred = filtered(tf.image.rgbToGrayscale(picture).expandDims(0), filter(smooth, smooth));
    const slopes = filtered(blurred, tf.concat([filter(smooth, slope), filter(slope, smooth)], 3));
    const strength = slopes.square().reduceSum(3, { keepdims: true }).sqrt().at(0);
    // The strongest edge becomes white, but noise in a plain picture does not.
    return strength.divide(strength.reduceMax().maximum(1)).multiply(255).round().cast("uint8");
  },
  { inputSignature: [{ shape: [null, null, 3] }] },
);

const file = Uint8Array.from(await readFile(input)).buffer;
using result = tf.tidy(() => {
  const picture = tf.io.decodeImage(file, { channels: 3, expandAnimations: false });
  const [height, width] = picture.shape;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(height, width));
  const size = [height, width].map((length) => Math.ceil(length * scale));
  return edges(tf.image.resize(picture, size, { antialias: true }));
});
using png = tf.io.encodePng(result);
await writeFile(output, png.data<"string">()[0]);
console.log(`wrote ${output}, ${result.shape[1]} by ${result.shape[0]} pixels`);
