import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32, inflateSync } from "node:zlib";
import { decodeImage } from "./helpers/images.js";
import { refuses, sample } from "./helpers/samples.js";

/** samples/record_images.py drew the images, and recorded these from `tf.io.decode_image`. */
const ANSWERS = Object.entries(JSON.parse(sample("images.json")));

const image = (name) => sample(`images/${name}`);

function changed(name, change) {
  const file = Buffer.from(image(name));
  change(file);
  return file;
}

for (const [name, { error, dtype, shape, deflated }] of ANSWERS) {
  test(`${name} gives ${error ? "way to the browser" : "TensorFlow's pixels"}`, () => {
    const values = decodeImage(image(name));
    if (error) return assert.equal(values, undefined);
    const { bytes, ...type } = values.data;
    assert.deepEqual(type, { dtype, shape });
    const expected = inflateSync(Buffer.from(deflated, "base64"));
    assert.equal(bytes.length, expected.length);
    const worst = bytes.reduce((most, byte, at) => Math.max(most, Math.abs(byte - expected[at])), 0);
    assert.equal(worst, 0);
  });
}

test("the note says where the pixels are not what a viewer shows, and only there", () => {
  for (const [words, names] of [
    [/EXIF/, /^rotated/],
    [/uint16/, /-16/],
    [/no alpha channel/, /^(grey|rgb).*trns|^(transparent|disposal)/],
    [/asks to clear/, /^disposal/],
    [/first picture/, /^animated.png/],
    [/palette/, /^p.bmp/],
    [/CMYK/, /^cmyk/],
    [/counts its frames/, /gif$|webp$/],
  ]) {
    for (const [name] of ANSWERS.filter(([, { error }]) => !error))
      assert.equal(
        words.test(decodeImage(image(name)).remarks.join(" ")),
        names.test(name),
        `${name}: ${words}`,
      );
  }
});

test("an image is refused from a header that claims too many pixels", () => {
  for (const file of [
    changed("rgb-8.png", (png) => {
      png.writeUInt32BE(2 ** 31 - 1, 16);
      png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    }),
    changed("444.jpg", (jpeg) => jpeg.writeUInt32BE(0xf000f000, jpeg.indexOf("ffc0", 0, "hex") + 5)),
    changed("still.gif", (gif) => gif.writeUInt32LE(0xf000f000, gif.indexOf("2c0000000015", 0, "hex") + 5)),
    changed("rgb.bmp", (bmp) => bmp.writeInt32LE(-(2 ** 31), 22)),
    changed("lossless-rgb.webp", (webp) => webp.writeUInt32LE(0x0bffefff, 21)),
  ])
    refuses(() => decodeImage(file), /more than 50,000,000 pixels/);
});

test("an image that is cut short is refused as damaged", () => {
  for (const name of [
    "rgb-8.png",
    "444.jpg",
    "progressive.jpg",
    "animated.gif",
    "rgb.bmp",
    "lossless-rgb.webp",
    "lossy-rgb.webp",
  ]) {
    const file = image(name);
    for (const length of [24, file.length - 40])
      refuses(() => decodeImage(file.subarray(0, length)), /^This \w+ image is damaged or cut short/);
  }
});
