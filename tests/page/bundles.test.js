import assert from "node:assert/strict";
import { test } from "node:test";
import { bundlesCalledFor } from "../../www/notebook/python/calledFor.ts";
import { sees, useBrowser } from "./helpers/browser.js";
import { openNotebook, resultOf, runCell, textOf } from "./helpers/notebook-cells.js";

const shared = useBrowser();
const fetchedBundles = () => shared.site.requested.filter((file) => file.includes("bundle-"));

test("a cell's text says which bundles it calls for", () => {
  const catalog = {
    plots: { imports: ["matplotlib"], words: [] },
    digits: { imports: [], words: ["mnist"] },
  };
  for (const [source, expected] of [
    ["import matplotlib.pyplot as plt", ["plots"]],
    ["import numpy as np, matplotlib as mpl", ["plots"]],
    [">>> from matplotlib.colors import LogNorm", ["plots"]],
    ["print('#'); import matplotlib; datasets.mnist", ["plots", "digits"]],
    ["# import matplotlib, for mnist", []],
    ["%matplotlib inline\nfrom mine import matplotlib\nfashion_mnist", []],
  ])
    assert.deepEqual(bundlesCalledFor(source, catalog), expected, source);
});

test("a bundle is downloaded only for a cell that imports it, and only once", async (t) => {
  shared.site.requested.length = 0;
  const page = await openNotebook(await shared.visit(t));
  assert.equal(await resultOf(page, "1 + 1"), "2");
  assert.deepEqual(fetchedBundles(), []);
  await page.route(/bundle-/, async (route) => {
    await page
      .locator(".notebook-cell")
      .getByRole("progressbar", { name: "Downloading packaging" })
      .waitFor();
    await route.continue();
  });
  const cell = await runCell(page, "from packaging.version import Version\nVersion('1.10') > Version('1.9')");
  assert.equal(await textOf(cell, ".cell-value"), "True");
  assert.doesNotMatch(await cell.textContent(), /ran again/);
  await runCell(page, "import packaging.utils");
  assert.equal(fetchedBundles().length, 1);
});

test("a failed download is the cell's error, and a cell that hides its import runs again", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  await page.route(/bundle-/, (route) => route.fulfill({ status: 503 }));
  const failed = await runCell(page, "kept = 5\nimport packaging");
  await sees(failed, "packaging could not be loaded");
  await sees(failed, "503");
  await page.unroute(/bundle-/);
  const code =
    "print('once')\ntry: m = __import__('pack' + 'aging')\nexcept Exception: m = None\nm.__name__, kept";
  const cell = await runCell(page, code);
  assert.equal(await textOf(cell, ".cell-value"), "('packaging', 5)");
  assert.equal(await textOf(cell, "pre:not(.cell-value)"), "once\n");
  await sees(cell, "This cell stopped to download packaging, and then ran again");
});
