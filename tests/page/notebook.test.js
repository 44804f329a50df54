import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRoot } from "../../tools/lib/paths.js";
import { button, downloaded, eventually, openTab, sees, tableRows, useBrowser } from "./helpers/browser.js";
import {
  addCell,
  cells,
  finished,
  openNotebook,
  pythonIsReady,
  resultOf,
  runCell,
  textOf,
} from "./helpers/notebook-cells.js";

const shared = useBrowser();

async function exported(page, format) {
  await button(page, "Export").click();
  return String((await downloaded(page, button(page, format))).content);
}

test("a session in the notebook", async (t) => {
  const page = await openNotebook(await shared.visit(t));

  await t.test("typed Python gives TensorFlow's text and a table", async () => {
    const cell = await addCell(page, "");
    await page.keyboard.type("tf.reshape(tf.range(6), [2, 3]) * 10");
    await page.keyboard.press("Shift+Enter");
    await finished(cell);
    assert.match(
      await textOf(cell, ".cell-value"),
      /^<tf.Tensor: shape=\(2, 3\), dtype=int32, numpy=\narray\(\[\[ 0, 10, 20\],/,
    );
    await eventually(() => tableRows(page), ["0 10 20", "30 40 50"]);
    await cells(page).last().locator(".cm-focused").waitFor();
    assert.equal(await textOf(cells(page).last(), ".cm-content"), "");
  });

  await t.test("the inspector still works after Python has sent the core a long request", async () => {
    await runCell(page, "long = tf.constant(list(range(5000)))\nlong = tf.stack([long] * 50)");
    await runCell(page, "tf.constant([[7, 8], [9, 10]])");
    await eventually(() => tableRows(page), ["7 8", "9 10"]);
  });

  await t.test("NumPy's settings outlast their cell, whether or not it waits", async () => {
    await runCell(page, "np.set_printoptions(precision=2)");
    await runCell(page, "import asyncio\nawait asyncio.sleep(0)\nnp.set_printoptions(sign='+')");
    const cell = await runCell(page, "print(np.array([1 / 3]))\nnp.set_printoptions(precision=8, sign='-')");
    assert.equal(await textOf(cell, ".cell-printed"), "[+0.33]\n");
  });

  await t.test("a shape error shows the user's lines and the axis at fault", async () => {
    const cell = await runCell(
      page,
      "def grow(a):\n    return a + tf.ones([2, 4])\nprint('<b>hi</b>')\ngrow(tf.ones([3, 4]))",
    );
    assert.equal(await textOf(cell, ".cell-printed"), "<b>hi</b>\n");
    assert.equal(
      await textOf(cell, ".traceback li"),
      "line 4 grow(tf.ones([3, 4]))\nline 2, in grow return a + tf.ones([2, 4])",
    );
    assert.equal(
      await textOf(cell, ".error-message"),
      "InvalidArgumentError Incompatible shapes: [3,4] vs. [2,4]",
    );
    assert.equal(await textOf(cell, ".at-fault b"), "3\n2");
  });

  await t.test("each array of a value can be inspected", async () => {
    const cell = await runCell(page, "v = tf.Variable([1.5, 2.5])\nv, np.eye(2, dtype=int)");
    await eventually(() => tableRows(page).then((rows) => rows.join(" ")), "1.5 2.5");
    await button(cell, /np\.eye/).click();
    await eventually(() => tableRows(page), ["1 0", "0 1"]);
  });

  await t.test("a cast and a broadcast get their notes, and a transpose its moves", async () => {
    const cast = await runCell(page, "f = tf.constant([1.5, 2])\nn = tf.cast(f, tf.int32)\nn");
    await sees(cast, "The cast changed 1 of 2 values: 1 truncated.");
    await button(cast, "Show me").click();
    await eventually(() => page.locator(".cell.cast small").allTextContents(), ["truncated", "same"]);

    const sum = await runCell(page, "column = tf.ones([3, 1])\nf + column");
    await sees(sum, "Broadcasting stretched both f [2] and column [3, 1]");
    await button(sum, "Show me").click();
    await sees(page, "f[0] went to (f + column)[0, 0], (f + column)[1, 0] and (f + column)[2, 0]");

    for (const code of ["m = tf.zeros([2, 3])\nt = tf.transpose(m, perm=[1, 0])\nt", "u = m[:, ::-1]\nu"]) {
      await runCell(page, code);
      await page.locator(".blocks").first().getByRole("button").nth(2).hover();
      await sees(page, code.endsWith("t") ? "m[0, 2] went to t[2, 0]" : "m[0, 2] went to u[0, 0]");
    }
    await runCell(page, "calls = []\ntf.cast(calls.append(1) or f, tf.int32)");
    assert.equal(await resultOf(page, "calls"), "[1]");
    await openTab(page, "Table");
  });

  await t.test("a pasted transcript runs, and tf.print shows", async () => {
    const cell = await runCell(
      page,
      "  >>> x = tf.constant(\u201ca\u201d)\n  >>> x.shape\n  TensorShape([])\n  >>> tf.print(x)\n  a",
    );
    assert.equal(await textOf(cell, ".cell-printed"), "TensorShape([])\na\n");
  });

  await t.test("pasted code is exported as plain Python, whether or not it has run", async () => {
    await addCell(page, "  !pip install tensorflow\n  %time y = tf.constant(\u2018b\u2019)");
    const repaired = [
      'import sys\n\nx = tf.constant("a")\nsys.displayhook(x.shape)\n\ntf.print(x)',
      "y = tf.constant('b')",
    ];
    const script = await exported(page, /Python script/);
    assert.deepEqual(script.trimEnd().split("\n\n# %%\n").slice(-2), repaired);
    const notebook = JSON.parse(await exported(page, /Jupyter notebook/));
    assert.deepEqual(
      notebook.cells.slice(-2).map(({ source }) => source.join("")),
      repaired,
    );
  });

  await t.test("a float ends its line, and a gradient that is None is explained", async () => {
    const cell = await addCell(page, "");
    await page.keyboard.type("q = 2.\nc = tf.constant(q)\nwith tf.GradientTape() as g: z = c * 2.\n");
    await page.keyboard.insertText("g.gradient(z, c)");
    await page.keyboard.press("Control+Enter");
    await sees(cell, "is None: it is a tensor, not a variable");
  });

  await t.test("names complete, and a call shows its parameters", async () => {
    const cell = await addCell(page, "");
    await page.keyboard.type("tf.resha", { delay: 30 });
    await cell.getByRole("option", { name: "reshape", exact: true }).click();
    await page.keyboard.type("(x, ");
    await eventually(() => textOf(cell, ".cm-signature code"), "tf.reshape(tensor, shape, name=None)");
    await eventually(() => textOf(cell, ".cm-signature b"), "shape");
  });

  await t.test("the notebook passes axe's checks", async () => {
    await page.keyboard.press("Escape");
    await page.evaluate(readFileSync(inRoot("node_modules/axe-core/axe.min.js"), "utf8"));
    const { violations } = await page.evaluate(() => axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  });

  await t.test("a cell can await, and what it awaits can fail", async () => {
    assert.equal(await resultOf(page, "import asyncio\nn = await asyncio.sleep(0.01, 4)\nn + 1"), "5");
    const cell = await runCell(page, "async def f():\n  raise KeyError(n)\nawait f()");
    assert.equal(await textOf(cell, ".traceback li"), "line 3 await f()\nline 2, in f raise KeyError(n)");
  });

  await t.test("all that a cell printed before it hung is shown, and outlasts Stop", async () => {
    const cell = await addCell(
      page,
      "for i in range(300): print(i)\nprint('half', end='')\nwhile True: pass",
    );
    await page.keyboard.press("Control+Enter");
    const printed = [...Array(300).keys(), "half"].join("\n");
    await eventually(() => textOf(cell, ".cell-printed"), printed);
    await button(page, "Stop").click();
    await sees(cell, "KeyboardInterrupt");
    assert.equal(await textOf(cell, ".cell-printed"), printed);
    await pythonIsReady(page);
  });

  await t.test("Stop ends an endless loop that prints, and keeps every cell", async () => {
    const cell = await addCell(page, "v = 1\nwhile True: print('again')");
    await page.keyboard.press("Control+Enter");
    await sees(cell, "The rest of the output is left out");
    assert.match(await exported(page, /Python script/), />>> x\.shape/);
    await sees(page, "exported as typed");
    const before = await textOf(cells(page), ".cm-content");
    await button(page, "Stop").click();
    await sees(cell, "KeyboardInterrupt");
    assert.equal(await textOf(cells(page), ".cm-content"), before);
    assert.equal(await resultOf(page, "v"), "1");
  });
});

test("TensorFlow 1 code offers its mode, and then runs unchanged", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  const cell = await runCell(
    page,
    `import tensorflow as tf
p = tf.placeholder(tf.string, [None])
with tf.Session() as sess:
    doubled = sess.run(tf.to_float(2) * tf.string_to_number(p), {p: ["1.5", "4"]})
doubled`,
  );
  assert.match(await textOf(cell, ".error-message"), /has no attribute 'placeholder'/);
  await button(cell, /TensorFlow 1 mode/).click();
  await eventually(() => textOf(cell, ".cell-value"), "array([3., 8.], dtype=float32)");
  assert.equal(await page.getByLabel("TensorFlow 1 mode").isChecked(), true);

  const nodes = "len(tf.get_default_graph().get_operations())";
  const before = await resultOf(page, nodes);
  await openTab(page, "Histogram");
  await page.locator(".inspector-view :is(svg, canvas)").first().waitFor();
  assert.equal(await resultOf(page, nodes), before);
});

test("Python loads only for the notebook, and a failure leaves the Workbench working", async (t) => {
  const asked = [];
  const page = await shared.visit(t, "", {
    prepare: (context) =>
      context.route(/pyodide|numpy/, (route) => {
        asked.push(route.request().url());
        return route.fulfill({ status: 503 });
      }),
  });
  await page.locator(".grid").waitFor();
  assert.deepEqual(asked, []);
  await openTab(page, "Notebook");
  await sees(page, /Python could not be loaded.*the server answered 503/);

  await openTab(page, "Workbench");
  await button(page, "Open in Notebook").click();
  await page.context().unrouteAll();
  await button(page, "Try again").click();
  await pythonIsReady(page);
  assert.equal(await page.locator(".cell-value").count(), 0);
  await button(page, "Run all").click();
  await sees(page.locator(".cell-output"), /tf\.Tensor/);
});
