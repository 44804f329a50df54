// The package in Chromium, with relaxed SIMD and without. Node 20 has only the latter.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../tools/lib/chromium.js";
import { inRoot } from "../../tools/lib/paths.js";

const browser = await launchChromium();
after(() => browser.close());

const page = await browser.newPage();
// A site with these two files has all that it needs.
await page.route("https://site.test/", (route) => route.fulfill({ contentType: "text/html", body: "" }));
for (const name of ["index.js", "tensorpad.wasm"])
  await page.route(`https://site.test/${name}*`, (route) => route.fulfill({ path: inRoot("dist", name) }));
await page.goto("https://site.test/");
await page.evaluate(async () => {
  globalThis.copies = await Promise.all([import("/index.js?relaxed"), import("/index.js?plain")]);
  await Promise.all([copies[0].ready(), copies[1].ready(), copies[1].ready({ relaxedSimd: false })]);
});

/** What a function of `tf` gives with relaxed SIMD, and without. It runs in the page. */
const inBoth = (compute) => page.evaluate(`copies.map((tf) => tf.tidy(() => (${compute})(tf)))`);

/** How many words differ between the two, in each of the tensors that the function gives. */
const differences = (compute) =>
  page.evaluate(`{
    const words = (tensor) => new Uint32Array(tensor.data().buffer);
    const [relaxed, plain] = copies.map((tf) => tf.tidy(() => (${compute})(tf).map(words)));
    relaxed.map((bits, at) => bits.reduce((count, word, index) => count + (word !== plain[at][index]), 0));
  }`);

test("products and convolutions round once, unless that is switched off", async () => {
  const [relaxed, plain] = await inBoth((tf) => {
    const near = 1 + 2 ** -12;
    const [rows, columns] = [tf.tile([[-1, near]], [5, 1]), tf.tile([[1 + 2 ** -11], [near]], [1, 9])];
    const products = [
      rows.matmul(columns),
      tf.matmul(rows.transpose(), columns, { transposeA: true }),
      tf.nn.conv2d(rows.reshape([1, 5, 1, 2]), columns.reshape([1, 1, 2, 9]), 1, "VALID"),
    ];
    return [...new Set(products.flatMap((product) => [...product.data()]))];
  });
  assert.deepEqual([relaxed, plain], [[2 ** -24], [0]]);
});

test("products of whole numbers are exact in both, around every edge of a tile and a block", async () => {
  const found = await differences((tf) =>
    ["float32", "float64", "int32"].flatMap((dtype) => {
      const drawn = (...shape) => tf.random.statelessUniform(shape, [1, 2], -9, 9, "int32").cast(dtype);
      const [images, filter] = [drawn(2, 11, 9, 35), drawn(3, 3, 35, 13)];
      return [
        drawn(131, 300).matmul(drawn(300, 267)),
        tf.matmul(drawn(300, 131), drawn(11, 300), { transposeA: true, transposeB: true }),
        tf.nn.conv2d(images, filter, 1, "SAME"),
      ];
    }),
  );
  assert.deepEqual(found, Array(9).fill(0));
});

test("casts keep their bits, also out of range", async () => {
  const found = await differences((tf) => {
    const anyFloats = tf.bitcast(
      tf.random.statelessUniform([1 << 16], [1, 2], null, null, "int32"),
      "float32",
    );
    const edges = [2 ** 31, 2 ** 31 - 128, -(2 ** 31), -(2 ** 32), NaN, Infinity, -0.9];
    const alone = edges.map((edge) => tf.pad([edge], [[2000, 2000]]));
    return [anyFloats, tf.linspace(-2e9, 2e9, 5000), ...alone].map((floats) => floats.cast("int32"));
  });
  assert.deepEqual(found, Array(9).fill(0));
});

test("seeded normal numbers keep their bits, as do the logarithms and sines of all that they can be made from", async () => {
  const found = await differences((tf) => {
    const uniforms = tf
      .range(2 ** 23, { dtype: "int32" })
      .cast("float32")
      .divide(2 ** 23);
    const angles = uniforms
      .cast("float64")
      .multiply(2 * Math.PI)
      .cast("float32");
    const draws = [tf.random.statelessNormal, tf.random.statelessTruncatedNormal].map((draw) =>
      draw([1 << 18], [1, 2]),
    );
    return [tf.math.log(uniforms.maximum(1e-7)), angles.sin(), angles.cos(), ...draws];
  });
  assert.deepEqual(found, [0, 0, 0, 0, 0]);
});

test("approximations hold their bounds in both", async () => {
  const outcomes = await inBoth((tf) => {
    const bounds = [
      [tf.exp, Math.exp, 1.1],
      [tf.tanh, Math.tanh, 3],
      [tf.sigmoid, (x) => 1 / (1 + Math.exp(-x)), 3],
      [tf.math.log, Math.log, 0.501],
      [tf.math.log1p, Math.log1p, 0.501],
      [tf.sin, Math.sin, 0.501],
      [tf.cos, Math.cos, 0.501],
      [(x) => tf.pow(x, 2.5), (x) => x ** 2.5, 0.501],
    ];
    const inputs = new Float32Array(
      Uint32Array.from({ length: 2 ** 32 / 20011 }, (_, at) => at * 20011).buffer,
    );
    const unitOf = (exact) => 2 ** (Math.max(Math.floor(Math.log2(Math.abs(exact))), -126) - 23);
    return bounds.flatMap(([approximate, exactly, bound]) => {
      const results = approximate(tf.constant(inputs)).data();
      const isWithin = (got, exact) =>
        Object.is(got, Math.fround(exact)) || Math.abs(got - exact) <= bound * unitOf(exact);
      const wrong = inputs.find((x, at) => !isWithin(results[at], exactly(x)));
      return wrong === undefined ? [] : [`${exactly.name || exactly} at ${wrong}`];
    });
  });
  assert.deepEqual(outcomes, [[], []]);
});

test("a long row of softmax with NaN or an infinite maximum is all NaN in both, and one that is masked is not", async () => {
  const counts = await inBoth((tf) => {
    const rows = [NaN, Infinity, -Infinity].map((odd) => [odd, ...Array(199).fill(1)]);
    const chances = tf.nn.softmax([...rows, Array(200).fill(-Infinity)]);
    return tf.math.isNan(chances).cast("int32").reduceSum(1).toArray();
  });
  assert.deepEqual(counts, Array(2).fill([200, 200, 0, 200]));
});
