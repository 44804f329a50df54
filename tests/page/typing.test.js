// Edits made with real key presses and pauses, in both tabs. edits.test.js has many more rounds, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import {
  button,
  constant,
  eventually,
  field,
  fragmentOf,
  openTab,
  sees,
  step,
  useBrowser,
} from "./helpers/browser.js";
import { typeByHand, withoutPython } from "./helpers/keys.js";
import { addCell, cells, openNotebook, resultOf } from "./helpers/notebook-cells.js";

const shared = useBrowser();

/** The page's clock stands still but for pauses, so that a slow machine makes none of its own. */
const withStillClock = (context) =>
  context.addInitScript(() => {
    window.time = Date.now();
    Date.now = () => window.time;
  });
const pauseFor = (page, milliseconds) => page.evaluate((more) => (window.time += more), milliseconds);

const sources = (page) =>
  page
    .locator(".cm-content")
    .evaluateAll((editors) =>
      editors.map(({ children }) => [...children].map((line) => line.textContent).join("\n")),
    );

/** All that can be edited in the tab that is open. */
const TABS = {
  Workbench: (page) =>
    page.$$eval(".title, .step-name, .fields textarea, .toolbar [aria-pressed=true]", (parts) =>
      parts.map((part) => part.value || part.textContent),
    ),
  Notebook: async (page) => [await page.getByLabel("Document title").inputValue(), ...(await sources(page))],
};

const nth = async (locator, at) => locator.nth(at % (await locator.count()));

/** Types at the end of a field. `done` is called after each stretch that is to be undone as one. */
async function append(page, target, text, done) {
  await target.focus();
  await page.keyboard.press("Control+End");
  for (const stretch of text.split("|")) {
    await typeByHand(page, stretch, () => pauseFor(page, 300));
    await done();
    await pauseFor(page, 1500);
  }
}

const typing = (selector) => async (page, at, text, done) =>
  append(page, await nth(page.locator(selector), at), text, done);
const pressing = (name) => async (page, at, _, done) => {
  await (await nth(page.getByRole("button", { name, disabled: false }), at)).dblclick();
  await done();
};
const adding = (name) => async (page, _at, _text, done) => {
  const count = () => page.locator(".step, .notebook-cell").count();
  const before = await count();
  await button(page, name).click();
  await eventually(count, before + 1);
  await done();
};

const EDITS = [
  ["Workbench", typing(".title")],
  ["Workbench", typing(".fields textarea")],
  ["Workbench", pressing(/^Remove$/)],
  ["Workbench", pressing(/^Move up$/)],
  ["Workbench", adding("constant")],
  [
    "Workbench",
    async (page, at, text, done) => {
      await append(page, await nth(page.locator(".step-name"), at), text, () => {});
      await page.keyboard.press(at % 2 ? "Enter" : "Tab");
      await done();
    },
  ],
  ["Notebook", typing(".title")],
  ["Notebook", typing(".cm-content")],
  ["Notebook", pressing(/^Remove cell/)],
  ["Notebook", pressing(/^Move cell \d+ down/)],
  ["Notebook", adding("Code")],
];

test("keys undo and redo every edit in turn, in whichever tab it was made", async (t) => {
  const start = {
    steps: ["a", "b", "c", "d"].map((name, at) => constant(name, String(at))),
    cells: ["a", "b", "c", "d"].map((source) => ({ source })),
  };
  const prepare = (context) => Promise.all([withoutPython(context), withStillClock(context)]);
  const page = await shared.visit(t, fragmentOf(start), { prepare });
  await step(page, "a").waitFor();
  // Every kind of edit, twice, in an order and at places that the seed chooses.
  const [order] = fc.sample(fc.shuffledSubarray([...EDITS, ...EDITS], { minLength: 2 * EDITS.length }), {
    seed: 4,
  });
  const details = fc.sample(fc.tuple(fc.nat(9), fc.constantFrom("12", "3|45", "6|7|8")), {
    seed: 4,
    numRuns: order.length,
  });

  const made = [];
  for (const [index, [tab, perform]] of order.entries()) {
    await openTab(page, tab);
    await page
      .locator(tab === "Notebook" ? ".cm-content" : ".step")
      .first()
      .waitFor();
    let before = await TABS[tab](page);
    await perform(page, ...details[index], async () => {
      const after = await TABS[tab](page);
      assert.notDeepEqual(after, before);
      made.push({ tab, before, after });
      before = after;
    });
  }

  async function press(keys, tab, from, to) {
    // Only the title is in both tabs. Any other change must bring its own tab into sight.
    if (from[0] !== to[0]) await openTab(page, tab);
    await page.keyboard.press(keys);
    await eventually(() => TABS[tab](page), to);
    assert.equal(await page.locator(".top [aria-selected=true]").textContent(), tab);
  }
  for (const { tab, before, after } of made.toReversed()) await press("Control+z", tab, after, before);
  assert.ok(await button(page.locator(".top"), "Undo").isDisabled());
  for (const [index, { tab, before, after }] of made.entries())
    await press(index % 2 ? "Control+y" : "Control+Shift+Z", tab, before, after);
  assert.ok(await button(page, "Redo").isDisabled());
});

test("two edits of one field undo apart, with no pause between them", async (t) => {
  const page = await shared.open(t, [constant("a", "1")], { prepare: withStillClock });
  const value = field(page, "a", "value");
  await value.press("End");
  await typeByHand(page, "23");
  await page.keyboard.press("Home");
  await typeByHand(page, "45");
  await page.keyboard.press("Control+a");
  await typeByHand(page, "67");
  await page.keyboard.press("Shift+Tab");
  await value.click();
  await typeByHand(page, "8");
  for (const text of ["67", "45123", "123", "1"]) {
    await page.keyboard.press("Control+z");
    await eventually(() => value.inputValue(), text);
  }
});

test("a name changes once, when it is finished, and takes no other step's users unasked", async (t) => {
  const page = await shared.open(t, [
    constant("v", "2"),
    { name: "converted", op: "cast", args: { x: "c", dtype: "int32" } },
  ]);
  const names = () => page.$$eval(".step-name", (inputs) => inputs.map((input) => input.value).join());
  const retype = async (text) => {
    await page.locator(".step-name").first().press("Control+a");
    await typeByHand(page, text);
  };
  await retype("counts\n");
  await eventually(names, "counts,converted");
  assert.equal(await field(page, "converted", "x").inputValue(), "c");

  await retype("converted\n");
  await sees(page, "Another step is called converted");
  assert.equal(await names(), "counts,converted");
  for (const [text, keys] of [
    ["other", "Escape"],
    ["other", "Control+z"],
    ["2", "Control+z"],
  ]) {
    await retype(text);
    await page.keyboard.press(keys);
    await eventually(names, "counts,converted");
  }

  await retype("c\n");
  await sees(step(page, "converted"), "No step is called c");
  await button(page, "Rename and use it").click();
  await sees(step(page, "converted").locator(".preview"), "2");

  await retype("unfinished");
  await page.reload();
  await eventually(() => field(page, "converted", "x").inputValue(), "unfinished");
});

test("in a cell with Python running", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  const lastSource = async () => (await sources(page)).at(-1);
  const completions = page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
  /** The editor ignores keys for its list during the list's first 75 ms. */
  const seeCompletions = async () => {
    await completions.waitFor();
    await page.waitForTimeout(120);
  };

  await t.test("what is typed key by key is the cell's text", async () => {
    const line = fc.constantFrom(
      "import tensorflow as tf",
      "t = a",
      "x = tf.cast",
      "y = np.ones((2, 3))",
      "print('it\\'s', \"\")",
      "# don't (",
      '"""a\nb"""',
    );
    for (const lines of fc.sample(
      fc.shuffledSubarray(fc.sample(line, { seed: 2, numRuns: 12 }), { minLength: 5 }),
      { seed: 2, numRuns: 2 },
    )) {
      await addCell(page, "");
      for (const text of lines) {
        await typeByHand(page, text);
        if (/ (tf|a|tf\.cast)$/.test(text)) await seeCompletions();
        await page.keyboard.press("Enter");
      }
      assert.equal(await lastSource(), `${lines.join("\n")}\n`);
    }
    await addCell(page, "");
    await typeByHand(page, "tf.constant([\n[1, 2],\n[3, 4]\n])");
    assert.equal((await lastSource()).replace(/\s/g, ""), "tf.constant([[1,2],[3,4]])");
  });

  await t.test("Tab, or Enter after an arrow key, completes", async () => {
    for (const keys of [["Tab"], ["ArrowDown", "Enter"]]) {
      await addCell(page, "");
      await typeByHand(page, "tf.reshap");
      await page.getByRole("option", { name: "reshape", exact: true }).waitFor();
      await seeCompletions();
      for (const key of keys) await page.keyboard.press(key);
      await eventually(lastSource, "tf.reshape");
    }
  });

  await t.test("undoing TensorFlow 1 mode takes Python out of it", async () => {
    const count = await cells(page).count();
    await page.getByLabel("TensorFlow 1 mode").check();
    await page.keyboard.press("Control+z");
    assert.equal(await cells(page).count(), count);
    assert.equal(await resultOf(page, "tf.executing_eagerly()"), "True");
  });
});
