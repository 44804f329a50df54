// A notebook that a teacher wrote in Jupyter: its text, its stored outputs, its checks, and the way back.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  button,
  choose,
  downloaded,
  eventually,
  fragmentOf,
  openTab,
  sees,
  useBrowser,
} from "./helpers/browser.js";
import { cells, finished, openNotebook, pythonIsReady, runCell, textOf } from "./helpers/notebook-cells.js";
import { sample } from "./helpers/samples.js";

const shared = useBrowser();
const COURSE = sample("course.ipynb");
const VALIDATE = "import json, sys, nbformat; nbformat.validate(json.load(sys.stdin))";

async function exported(page) {
  await button(page, "Export").click();
  return JSON.parse((await downloaded(page, button(page, /Jupyter notebook/))).content);
}

const widthsIn = (within) => within.locator("img").evaluateAll((all) => all.map((it) => it.naturalWidth));
const count = (page) => textOf(page, ".check-count");

test("a course's notebook", async (t) => {
  const page = await shared.visit(t);
  await choose(page, "week 3.ipynb", COURSE);
  await pythonIsReady(page);
  const [text, html, first, failing] = [0, 1, 2, 3].map((at) => cells(page).nth(at));

  await t.test("shows its headings, maths, table and pictures", async () => {
    await eventually(() => text.locator(".formula:has(math)").count(), 8);
    assert.equal(await text.locator(".unread").count(), 0);
    assert.equal(
      await textOf(text, ":is(h2, h3, h4, h5)"),
      "Week 3: gradient descent\nThe model\nIts gradient\nPictures",
    );
    assert.equal(await text.locator("td").count(), 6);
    assert.equal(await textOf(text, "td code"), "$mse$");
    await sees(text, "points — a book costs $5 or $10 & no more");
    assert.doesNotMatch(await text.innerHTML(), /teacher/);
    await eventually(() => widthsIn(text), [120]);
    assert.equal(await textOf(text, "a[href$='plot.png']"), "Picture “A plot” at example.org");
    await sees(text, "(images/local.png), which is not in this document");
    await html.getByText("A hint").click();
    await sees(html.locator("details pre"), "# $not maths$");
  });

  await t.test("a link within it scrolls, and leaves the address alone", async () => {
    await text.getByRole("link", { name: "The model" }).click();
    assert.deepEqual(await page.evaluate(() => [location.hash, document.activeElement.textContent]), [
      "",
      "The model",
    ]);
  });

  await t.test("shows its stored outputs as earlier ones, which pass no check", async () => {
    await sees(first, "From an earlier run");
    assert.match(await textOf(first, ".cell-printed"), /^Epoch 1\/1\n4\/4 ━{20} 0s 2ms\/step - loss: 0.5\n┏/);
    await eventually(() => textOf(first, "tbody td"), "1\n2.5\n2\n4.5");
    await sees(first, "cannot show output of type application/vnd.jupyter.widget-view+json");
    assert.equal(await textOf(failing, ".cell-earlier-error"), "InvalidArgumentError: no");
    assert.equal(await count(page), "0 of 3 checks passed");
  });

  await t.test("is exported as it came, also after a reload", async () => {
    await page.reload();
    await pythonIsReady(page);
    assert.deepEqual(await exported(page), JSON.parse(COURSE));
  });

  await t.test("Run all goes on past a meant error and failed checks, and counts", async () => {
    await button(page, "Run all").click();
    await eventually(() => count(page), "1 of 3 checks passed, 2 failed");
    assert.equal(await textOf(page, ".cell-verdict"), "Check failed\nCheck failed\nCheck passed");
    assert.equal(await page.getByText("From an earlier run").count(), 0);
    await sees(first, /Skipped.*!pip install -q tensorflow/);
  });

  await t.test("a cell is made a check, and a changed check counts as not run", async () => {
    const cell = await runCell(page, "from IPython.display import Math\ndisplay(Math('x^2'))");
    await cell.locator("math").waitFor();
    await button(cell, /^Options/).click();
    await cell.getByLabel("This is a check").check();
    await eventually(() => count(page), "2 of 4 checks passed, 2 failed");
    await cell.locator(".cm-content").pressSequentially(" ");
    await eventually(() => count(page), "1 of 4 checks passed, 2 failed");
  });

  await t.test("the export has the new outputs", async (t) => {
    const notebook = await exported(page);
    assert.deepEqual(
      notebook.cells.slice(2, 7).map((cell) => [cell.execution_count, cell.outputs.at(-1).output_type]),
      ["stream", "error", "error", "execute_result", "execute_result"].map((type, at) => [at + 1, type]),
    );
    assert.deepEqual(notebook.cells.at(-1).metadata, { tags: ["check"] });
    await t.test("and is valid", { skip: !process.env.TENSORFLOW_PYTHON }, () => {
      execFileSync(process.env.TENSORFLOW_PYTHON, ["-W", "error", "-c", VALIDATE], {
        input: JSON.stringify(notebook),
      });
    });
  });

  await t.test("a pass lapses when its exercise runs again, and those of other exercises stay", async () => {
    const exercise = await runCell(page, "answer = 42");
    const check = await runCell(page, "answer == 42");
    await button(check, /^Options/).click();
    await check.getByLabel("This is a check").check();
    await eventually(() => count(page), "2 of 5 checks passed, 2 failed");
    await exercise.locator(".cm-content").press("Control+Enter");
    await eventually(() => count(page), "1 of 5 checks passed, 2 failed");
  });

  await t.test("outputs outlast a reload until they are cleared, and the checks start anew", async () => {
    await page.reload();
    await sees(cells(page).nth(4), "AssertionError: slope(1) is wrong");
    assert.equal(await count(page), "0 of 5 checks passed");
    await button(page, "Clear outputs").click();
    assert.deepEqual(
      (await exported(page)).cells.flatMap(({ outputs }) => outputs ?? []),
      [],
    );
  });
});

test("with storage full the page says so, and the outputs are still exported", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  await button(page, "Run all").click();
  await finished(cells(page).last());
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await runCell(page, "'late'");
  await sees(page, "outputs are not being saved, because this browser's storage is full");
  assert.deepEqual((await exported(page)).cells.at(-1).outputs[0].data, { "text/plain": ["'late'"] });
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await eventually(() => page.locator(".cell-earlier + .cell-value").count(), 2);
  await sees(cells(page).last(), "'late'");
  assert.deepEqual(
    shared.site.requested
      .slice(shared.site.requested.lastIndexOf("index.html"))
      .filter((file) => /maths|stix/.test(file)),
    [],
  );
});

test("what version 2 left in the browser's storage opens", async (t) => {
  const page = await shared.visit(t);
  await page.evaluate(
    async (stored) => {
      for (const [key, value] of Object.entries(stored.localStorage))
        localStorage[key] = JSON.stringify(value);
      const opening = indexedDB.open("tensorpad");
      opening.onupgradeneeded = () => opening.result.createObjectStore("attachments");
      await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
      const change = opening.result.transaction("attachments", "readwrite");
      for (const [key, value] of Object.entries(stored.indexedDB))
        change
          .objectStore("attachments")
          .put(value.bytes ? { ...value, bytes: Uint8Array.from(value.bytes) } : value, key);
      await new Promise((oncomplete) => Object.assign(change, { oncomplete }));
    },
    JSON.parse(sample("version-2/storage.json")),
  );
  await page.reload();
  await openTab(page, "Notebook");
  await eventually(() => widthsIn(cells(page)), [8]);
  await eventually(() => textOf(page, ".cell-printed"), "1,2\n");
});

test("no text and no stored output runs script, makes a request, or reaches beyond its box", async (t) => {
  const own = `${shared.site.url}asked`;
  const markup = `<script src="${own}.js"></script><script>window.ran = 1</script><img src="${own}" onerror="window.ran = 1">
<img srcset="${own} 1x"><table background="${own}"><tr><td>cell</td></tr></table><video poster="${own}" src="${own}"></video>
<link rel="stylesheet" href="${own}"><meta http-equiv="refresh" content="0; url=${own}"><iframe src="${own}"></iframe>
<style>body { display: none }</style><form action="${own}"><input autofocus name="title"></form><dialog open>over</dialog>
<svg onload="window.ran = 1" width="9" height="9"><image href="${own}"/></svg><a href="javascript:window.ran = 1" ping="${own}">link</a>
<div id="app" class="notebook-toolbar" popover style="position: fixed; inset: 0; margin: -900px; height: 2000px; background: red url(${own})">wide</div>

$\\href{${own}}{a}$ $\\includegraphics{${own}}$ $\\class{card}{a}$ $\\def\\a{\\a\\a}\\a$ $x\\label{app}$`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>top.ran = 1</script><image href="${own}"/></svg>`;
  const outputs = [
    { "text/html": markup },
    { "image/svg+xml": svg },
    { "application/javascript": "window.ran = 1" },
  ];
  // Without the content security policy behind it, the sanitizer is tried alone.
  const page = await shared.visit(t, fragmentOf({}), { bypassCSP: true });
  const notebook = {
    nbformat: 4,
    cells: [
      { cell_type: "markdown", source: markup },
      { cell_type: "code", outputs: outputs.map((data) => ({ output_type: "display_data", data })) },
    ],
  };
  await choose(page, "a.ipynb", Buffer.from(JSON.stringify(notebook)));
  await sees(page, "cannot show output of type application/javascript");
  await eventually(() => widthsIn(cells(page)), [9, 9, 9]);
  await eventually(() => page.locator(".formula:not(.unread, :has(math))").count(), 0);
  const unwanted =
    "script, style, link, meta, iframe, form, input, dialog, video, svg, [id], [name], [popover], [ping], [onerror], [background], [srcset], [href^=java], .card, .notebook-toolbar, [style*=url], [style*=fixed]";
  assert.equal(await page.locator(`.markup :is(${unwanted})`).count(), 0);
  await button(page, "Clear outputs").click();
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.deepEqual(
    await page.evaluate(() =>
      performance.getEntriesByType("resource").filter(({ name }) => /asked/.test(name)),
    ),
    [],
  );
});
