// What a cell prints and displays, in the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, downloaded, eventually, sees, useBrowser } from "./helpers/browser.js";
import { addCell, openNotebook, pythonIsReady, runCell, textOf } from "./helpers/notebook-cells.js";

const shared = useBrowser();

const BOX = `class Box:
    def __init__(self, width): self.width = width
    def _repr_svg_(self): return f'<svg width="{self.width}" height="20"><rect width="9" height="9"/></svg>'`;
const kindsIn = (cell) =>
  cell.locator(".cell-output > *").evaluateAll((all) => all.map((it) => it.className));
const widthsIn = (cell) => cell.locator("img").evaluateAll((all) => all.map((it) => it.naturalWidth));

test("outputs", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  await runCell(page, BOX);

  await t.test("come in order, and a picture downloads as SVG and as PNG", async () => {
    const cell = await runCell(page, "print('a'); display(Box(30)); print('b'); 5");
    assert.deepEqual(await kindsIn(cell), ["cell-printed", "cell-figure", "cell-printed", "cell-value"]);
    await eventually(() => widthsIn(cell), [30]);
    const svg = await downloaded(page, button(cell, "Download as SVG"));
    assert.match(svg.content.toString(), /^<svg xmlns=.*<rect/);
    const png = await downloaded(page, button(cell, "Download as PNG"));
    assert.deepEqual([png.name, png.content.readUInt32BE(16)], ["A-first-look-figure.png", 60]);
  });

  await t.test("are replaced by their id, also from another cell", async () => {
    const cell = await runCell(
      page,
      "h = display(Box(1), display_id=True)\nfor n in range(3000): h.update(Box(n))",
    );
    await eventually(() => widthsIn(cell), [2999]);
    await runCell(page, "h.update(Box(7))");
    await eventually(() => widthsIn(cell), [7]);
  });

  await t.test("of a progress bar take one line, however often it is drawn", async () => {
    const bar = `for n in range(20001): print(f"\\r\\x1b[32m{'━' * 40}\\x1b[0m {n}", end="")\nprint("\\ndone")`;
    const cell = await runCell(page, bar);
    assert.equal(await textOf(cell, ".cell-output"), `${"━".repeat(40)} 20000\ndone\n`);
    assert.equal(await textOf(cell, ".cell-printed [style]"), "━".repeat(40));
  });

  await t.test("past a limit say so, and the value still shows", async () => {
    const cell = await runCell(page, "for n in range(2100): display(n)\n'end'");
    await sees(cell, "at most 2,000 outputs");
    assert.equal(await textOf(cell, ".cell-value"), "'end'");
  });

  await t.test("that are redrawn without end can be stopped", async () => {
    const cell = await addCell(page, "while True: display(Box(40), clear=True); print('\\rx', end='')");
    await page.keyboard.press("Control+Enter");
    await eventually(() => widthsIn(cell), [40]);
    await button(page, "Stop").click();
    await pythonIsReady(page);
    await eventually(() => widthsIn(cell), [40]);
  });
});
