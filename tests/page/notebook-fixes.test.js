import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, useBrowser } from "./helpers/browser.js";
import { openNotebook, resultOf, runCell, textOf } from "./helpers/notebook-cells.js";

const shared = useBrowser();
const buttons = (cell) => cell.locator(".error button");
const suggested = (cell) => cell.locator(".suggestions .code-line code").allTextContents();

const REWRITES = [
  [
    "x = tf.range(12)\ntf.ensure_shape(x, [3, 4])\nx.shape",
    "Use reshape instead",
    "x = tf.reshape(x, [3, 4])",
    "[3, 4]",
  ],
  [
    "x = tf.range(6)\nx.set_shape([2, 3])  # é\nx.shape",
    "Use reshape instead",
    "x = tf.reshape(x, [2, 3])  # é",
    "[2, 3]",
  ],
  ["'é😀', tf.reshape(tf.range(6), shape=(4, 2)).shape", "Use [3, 2]", "shape=[3, 2]).shape", "[3, 2]"],
  [
    ">>> tf.reshape(tf.range(6), [4, 2]).shape\nanswer",
    "Use [6]",
    ">>> tf.reshape(tf.range(6), [6]).shape\nanswer",
    "[6]",
  ],
  ["y = tf.reshape(\n    tf.range(6),\n    [4, 2],\n)\ny.shape", "Use [2, 3]", "    [2, 3],\n)", "[2, 3]"],
  [
    "tf.ensure_shape(tf.range(6), [3, 2]).shape",
    "Use reshape instead",
    "tf.reshape(tf.range(6), [3, 2]).shape",
    "[3, 2]",
  ],
  [
    "def f(t):\n    t.set_shape([None, 2])\n    return t\nf(tf.range(6)).shape",
    "Use reshape instead",
    "    t = tf.reshape(t, [-1, 2])",
    "[3, 2]",
  ],
];

const SUGGESTIONS = [
  ["a @ a", "a @ tf.linalg.matrix_transpose(a)"],
  ["k = 0\ntf.concat([n, v], k)", "tf.concat([tf.cast(n, tf.float32), v], k)"],
  ["z = a + n", "z = a + tf.cast(n, tf.float32)"],
  ["tf.ones([2]) * tf.range(2)", "tf.ones([2]) * tf.cast(tf.range(2), tf.float32)"],
  ["tf.add(y=tf.range(2), x=tf.ones([2]))", "tf.add(y=tf.cast(tf.range(2), tf.float32), x=tf.ones([2]))"],
  ["tf.concat([n, tf.ones([2])], 0)", "tf.concat([tf.cast(n, tf.float32), tf.ones([2])], 0)"],
  ["tf.sqrt(n)", "tf.sqrt(tf.cast(n, tf.float32))"],
  ["v.assign(n)", "v.assign(tf.cast(n, tf.float32))"],
  ["tf.matmul(a, a)", "tf.matmul(a, a, transpose_b=True)"],
  ["a + tf.ones([2])", "a + tf.expand_dims(tf.ones([2]), -1)"],
  ["tf.reduce_sum(a, 2)", "tf.reduce_sum(a, -1)"],
];

test("fixes in the notebook", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  await runCell(page, "a = tf.ones([2, 3])\nn = tf.range(3)\nv = tf.Variable(tf.ones([3]))");

  await t.test("a click rewrites a shape's line and runs the cell", async () => {
    for (const [code, label, rewritten, shape] of REWRITES) {
      const cell = await runCell(page, code);
      await button(cell, label).click();
      await eventually(async () => (await textOf(cell, ".cell-value")).match(/\[.*\]/)?.[0], shape);
      assert.ok((await textOf(cell, ".cm-line")).includes(rewritten), code);
    }
  });

  await t.test("other fixes are lines to copy, which run", async () => {
    for (const [code, line] of SUGGESTIONS) {
      const cell = await runCell(page, code);
      await eventually(async () => (await suggested(cell))[0], line);
      assert.equal(await buttons(cell).count(), 0);
      assert.doesNotMatch(await resultOf(page, line), /Error/);
    }
  });

  await t.test("no click replaces a variable, hides a global or edits another cell", async () => {
    for (const code of ["v.set_shape([3, 1])", "def g():\n    n.set_shape([3, 1])\ng()", "g()"]) {
      const cell = await runCell(page, code);
      await cell.locator(".suggestions").waitFor();
      assert.match((await suggested(cell))[0], /^tf\.reshape\([vn], \[3, 1\]\)$/);
      assert.equal(await button(cell, "Use reshape instead").count(), 0);
    }
  });

  await t.test("a fix that would fail is not offered, and the picture has the code's names", async () => {
    const cell = await runCell(page, "tf.ensure_shape(n, [2, 2])");
    await eventually(() => buttons(cell).allTextContents(), ["Keep [3]"]);
    assert.deepEqual((await cell.locator(".aligned th").allTextContents()).sort(), ["asked for", "n"]);
  });

  await t.test("saturate_cast is said to clamp", async () => {
    const cell = await runCell(page, "tf.saturate_cast([511, 3], tf.uint8)");
    await eventually(async () => /1 clamped/.test(await textOf(cell, ".surprise")), true);
  });

  await t.test("a cell that has been edited since it ran is left alone", async () => {
    const cell = await runCell(page, "tf.reshape(n, [2])");
    await button(cell, "Use [3]").waitFor();
    await page.keyboard.insertText(" * 2");
    await eventually(() => suggested(cell), ["tf.reshape(n, [3])"]);
    assert.equal(await buttons(cell).count(), 0);
  });
});
