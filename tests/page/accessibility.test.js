import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { button, openTab, step, useBrowser } from "./helpers/browser.js";

const shared = useBrowser();

const lesson = (id, ready) => async (page) => {
  await page.goto(`${shared.site.url}#lesson=${id}`);
  await page.locator(ready).first().waitFor();
};
const dialog = (name) => async (page) => {
  await page.keyboard.press("Escape");
  await button(page, name).click();
  await page.getByRole("dialog").waitFor();
};
const view = (name, ready) => async (page) => {
  await openTab(page, name);
  await page.locator(ready).first().waitFor();
};

/** Visited in order, in one page. */
const STATES = {
  "the first screen": (page) => page.getByRole("grid").waitFor(),
  heatmap: view("Heatmap", "canvas"),
  histogram: view("Histogram", ".chart"),
  bits: view("Bits", ".bits"),
  "a cast": lesson("casting", ".cell.cast"),
  "a shape error and a graph": lesson("set-shape", ".node"),
  "a dtype error": lesson("dtypes", ".dtypes"),
  "a history": lesson("handles", ".timeline li"),
  "a video": lesson("ranks", "canvas"),
  "every field": (page) => button(step(page, "scalar"), "All options").click(),
  lessons: view("Lessons", ".lesson-card"),
  async menu(page) {
    await openTab(page, "Workbench");
    await dialog("Add a step")(page);
  },
  share: dialog("Share"),
  open: dialog("Open"),
  export: dialog("Export"),
};

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
]) {
  test(`axe finds nothing and nothing overflows, ${colorScheme} at ${width} px`, async (t) => {
    const page = await shared.visit(t, "", { colorScheme, viewport: { width, height: 800 } });
    await page.evaluate(axe.source);
    const found = [];
    for (const [state, reach] of Object.entries(STATES)) {
      await reach(page);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      found.push(...violations.map(({ id, nodes }) => `${state}: ${id} at ${nodes[0].target}`));
      if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
        found.push(`${state}: too wide`);
    }
    assert.deepEqual(found, []);
  });
}
