import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  button,
  choose,
  eventually,
  fragmentOf,
  openTab,
  sees,
  step,
  useBrowser,
} from "./helpers/browser.js";
import { withoutPython } from "./helpers/keys.js";
import { sample } from "./helpers/samples.js";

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
  async "an error of rank 5"(page) {
    const steps = [
      { name: "a_rather_long_name", op: "zeros", args: { shape: "[2, 3, 4, 5, 6]" } },
      { op: "Tensor.set_shape", args: { self: "a_rather_long_name", shape: "[2, 3, 4, 7, 6]" } },
    ];
    await page.goto(shared.site.url + fragmentOf({ steps, cells: [{ source: "x = 1; ".repeat(30) }] }));
    const picture = page.locator(".aligned", { hasText: "a_rather_long_name" });
    await picture.waitFor();
    const measures = await picture.evaluate((table) => ({
      isWhole: table.scrollWidth <= table.clientWidth,
      labelsAreWords: [...table.querySelectorAll("th")].every(
        (label) => label.offsetWidth > label.offsetHeight,
      ),
    }));
    assert.deepEqual(measures, { isWhole: true, labelsAreWords: true });
  },
  async notebook(page) {
    await openTab(page, "Notebook");
    await page.locator(".cm-content").click();
    const tools = await page.locator(".cell-tools").boundingBox();
    assert.ok(
      tools.y + tools.height <= (await page.locator(".cm-line").boundingBox()).y,
      "tools cover the code",
    );
  },
  lessons: view("Lessons", ".lesson-card"),
  async menu(page) {
    await openTab(page, "Workbench");
    await dialog("Add a step")(page);
  },
  share: dialog("Share"),
  open: dialog("Open"),
  export: dialog("Export"),
  async course(page) {
    await page.keyboard.press("Escape");
    await choose(page, "course.ipynb", sample("course.ipynb"));
    await page.locator("math").first().waitFor();
    await page.locator(".cell-output table").waitFor();
    await button(page, "Options of cell 5").click();
  },
};

/** The controls that are too small for a finger. A table's cells, a graph's nodes and links within text are not counted. */
const smallControls = (page) =>
  page.$$eval(
    ":is(button, select, textarea, input, .button, .questions a, label:has([type=checkbox])):not(.cell, .node, [type=checkbox])",
    (controls) =>
      controls
        .filter((control) => control.checkVisibility({ contentVisibilityAuto: true }))
        .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
        .map((control) => control.outerHTML.slice(0, 80)),
  );

for (const [colorScheme, width, hasTouch] of [
  ["light", 1280, false],
  ["dark", 760, true],
  ["light", 320, false],
]) {
  test(`axe finds nothing, nothing overflows and fingers have room, ${colorScheme} at ${width} px`, async (t) => {
    const viewport = { width, height: 800 };
    const page = await shared.visit(t, "", { colorScheme, viewport, hasTouch, prepare: withoutPython });
    await page.evaluate(axe.source);
    const found = [];
    for (const [state, reach] of Object.entries(STATES)) {
      await reach(page);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      found.push(...violations.map(({ id, nodes }) => `${state}: ${id} at ${nodes[0].target}`));
      if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
        found.push(`${state}: too wide`);
      if (width < 1280)
        found.push(...(await smallControls(page)).map((control) => `${state}: small ${control}`));
      if ((await page.locator(".top").boundingBox()).height > 90) found.push(`${state}: tall header`);
    }
    assert.deepEqual(found, []);
  });
}

const focused = (page) =>
  page.evaluate(() => {
    const { activeElement } = document;
    return [activeElement.closest("article")?.ariaLabel, activeElement.ariaLabel];
  });

test("the focus stays with what moves, and goes to a neighbour of what is removed", async (t) => {
  const page = await shared.visit(t, "", { prepare: withoutPython });
  const order = () => page.$$eval(".step", (cards) => cards.map((card) => card.ariaLabel).join());
  for (const [label, orders] of [
    ["Move up", ["x,wide,whole", "wide,x,whole", "wide,x,whole"]],
    ["Move down", ["x,wide,whole", "x,whole,wide", "x,whole,wide"]],
  ]) {
    await button(step(page, "wide"), label).focus();
    for (const expected of orders) {
      await page.keyboard.press("Enter");
      await eventually(order, expected);
      await eventually(() => focused(page), ["wide", label]);
    }
  }
  await button(step(page, "wide"), "Remove").press("Enter");
  await eventually(() => focused(page), ["whole", "whole"]);

  await openTab(page, "Notebook");
  await button(page, "Move cell 1 down").press("Enter");
  await eventually(() => focused(page), [undefined, "Move cell 2 down"]);
  await button(page, "Remove cell 2").press("Enter");
  await page.locator(".notebook-cell:focus").waitFor();
});

test("a switch to Graph is told in the step that caused it, and goes with it", async (t) => {
  const page = await shared.visit(t, "", { viewport: { width: 390, height: 800 } });
  await button(page, "placeholder").click();
  await sees(step(page, "p"), "switched from Eager to Graph");
  await page.goto(`${shared.site.url}#lesson=sessions`);
  await sees(page, "Your turn");
  assert.equal(await page.getByText("switched from Eager").count(), 0);
});

test("a problem stays in sight, however many notices follow it", async (t) => {
  const page = await shared.visit(t, "", { viewport: { width: 320, height: 568 } });
  const file = (name, text) => ({ name, mimeType: "", buffer: Buffer.from(text) });
  const choose = async (files) => {
    await button(page, "Open").click();
    await page.locator("input[type=file]").setInputFiles(files);
  };
  const numbers = [1, 2, 3, 4, 5, 6];
  await choose([file("bad.npy", "no"), ...numbers.map((n) => file(`t${n}.csv`, "2021,2022\n1,2\n"))]);
  await sees(page.locator(".notices"), "t6");
  const isInSight = (notice) => {
    const { x, y, width, height } = notice.getBoundingClientRect();
    return [y + 2, y + height - 2].every((at) =>
      notice.contains(document.elementFromPoint(x + width / 2, at)),
    );
  };
  assert.ok(await page.locator(".notice.problem").evaluate(isInSight));

  await choose(numbers.map((n) => file(`bad${n}.npy`, "no")));
  await sees(page, "7 problems");
  assert.equal(await page.locator(".notice.problem").count(), 7);
  await button(page, "Dismiss all").click();
  await eventually(() => page.locator(".notice.problem").count(), 0);
});
