import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { inRoot } from "../../tools/lib/paths.js";
import { serveSite } from "../../tools/page/serve.js";
import {
  button,
  constant,
  downloaded,
  eventually,
  field,
  fragmentOf,
  openTab,
  sees,
  step,
  tableRows,
  useBrowser,
} from "./browser.js";

const shared = useBrowser();
const MAX_FIRST_SCREEN_BYTES = 400_000;

const value = (page) => field(page, "x", "value");
const stored = (page) =>
  page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes("document")));

async function edited(t, text = "[4, 2]", options = {}) {
  const page = await shared.visit(t, "", options);
  await value(page).fill(text);
  await sees(page, "Saved in this browser");
  return page;
}

async function choose(page, name, buffer, mimeType = "") {
  await button(page, "Open").click();
  await page.locator("input[type=file]").setInputFiles({ name, mimeType, buffer });
}

test("work survives a reload, and two tabs follow each other", async (t) => {
  const page = await edited(t);
  await page.reload();
  await eventually(() => value(page).inputValue(), "[4, 2]");
  const other = await page.context().newPage();
  await other.goto(shared.site.url);
  await value(other).fill("[7]");
  await eventually(() => value(page).inputValue(), "[7]");
  assert.equal((await stored(page)).length, 1);
});

test("when two tabs write at once, both versions are kept", async (t) => {
  const page = await edited(t);
  // A tab hears nothing of its own writes, so this one stands for another tab's that is still on its way.
  await page.evaluate(
    ([[key, text]]) => localStorage.setItem(key, text.replace(/"revision":"/, "$&other")),
    await stored(page),
  );
  await value(page).fill("[9]");
  await sees(page, "Both versions are kept");
  const values = (await stored(page)).map(([, text]) => JSON.parse(text).document.steps[0].args.value);
  assert.deepEqual(values.sort(), ["[4, 2]", "[9]"]);
});

test("a share link carries the document, and its embedded form saves nothing", async (t) => {
  const page = await edited(t);
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  await sees(page, "Copied");
  const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));

  const embedded = await shared.visit(t, `?embed${hash}`);
  await eventually(() => tableRows(embedded), ["4 2"]);
  assert.equal(await button(embedded, "Share").count(), 0);
  await value(embedded).fill("[5]");
  await eventually(() => tableRows(embedded), ["5"]);
  await embedded.reload();
  assert.deepEqual(await stored(embedded), []);
});

test("no link or lesson, good or bad, touches saved work", async (t) => {
  const page = await edited(t);
  const [mine] = await stored(page);
  const good = fragmentOf({ steps: [constant("x", "[8]")] });
  for (const [fragment, words] of [
    [good.slice(0, -9), "damaged or cut short"],
    [fragmentOf({ tensorpad: 2 }), "newer version"],
    [fragmentOf({ title: "a".repeat(9e6) }), "more than 8 MB"],
  ]) {
    await page.goto(shared.site.url + fragment);
    await sees(page, words);
    assert.equal(await value(page).inputValue(), "[4, 2]");
  }
  for (const [fragment, first] of [
    [good, "[8]"],
    ["#lesson=casting", "[0.5, 2.75, 200, 300, 2049, 70000]"],
  ]) {
    await page.goto(shared.site.url + fragment);
    await eventually(() => value(page).inputValue(), first);
    await value(page).fill("[1]");
    await sees(page, "Saved in this browser");
  }
  assert.deepEqual(
    (await stored(page)).find(([key]) => key === mine[0]),
    mine,
  );
  await button(page, "Open").click();
  await button(page, /^A first look/).click();
  await eventually(() => value(page).inputValue(), "[4, 2]");
});

test("full storage is reported, and leaves the last save whole", async (t) => {
  const page = await edited(t);
  const before = await stored(page);
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {}
    }
  });
  await value(page).fill(`[${"1, ".repeat(50)}]`);
  await sees(page, "storage is full");
  assert.deepEqual(await stored(page), before);
});

test("with storage blocked the page works, and says that it cannot save", async (t) => {
  const block = () => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  };
  const page = await shared.visit(t, "", { prepare: (context) => context.addInitScript(block) });
  await value(page).fill("[6]");
  await sees(page, "storage is blocked");
  await eventually(() => tableRows(page), ["6"]);
});

test("a table, an array and an image open, and outlast a reload", async (t) => {
  const page = await shared.visit(t);
  await choose(
    page,
    "My marks.csv",
    Buffer.from("\ufeffSpring term;\r\n\r\nmaths;art\r\n1,5;2,25\r\n3,5;4,75\r\n"),
  );
  await eventually(() => tableRows(page), ["1.5 2.25", "3.5 4.75"]);
  const npy = await downloaded(page, button(page, "Save as .npy"));
  assert.equal(npy.name, "My_marks.npy");
  await choose(page, "again.npy", npy.content);
  await choose(
    page,
    "shot.png",
    await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 30 } }),
    "image/png",
  );
  await step(page, "shot").getByRole("img", { name: "shape [30, 40, 3]" }).waitFor();
  await eventually(async () => (await stored(page))[0][1].includes("shot.png"), true);
  await page.reload();
  await button(step(page, "again"), /^Inspect/).click();
  await eventually(() => tableRows(page), ["1.5 2.25", "3.5 4.75"]);
});

test("rows can be pasted or dropped on the page", async (t) => {
  const page = await shared.visit(t);
  await step(page, "x").waitFor();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "a\tb\n1\t2\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await eventually(() => tableRows(page), ["1 2"]);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["[[3], [4]]"], "dropped.json"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await eventually(() => tableRows(page), ["3", "4"]);
});

test("an exported document opens again", async (t) => {
  const page = await shared.visit(t, "#lesson=ranks");
  await button(page, "Export").click();
  const { name, content } = await downloaded(page, button(page, /^Tensorpad document/));
  const fresh = await shared.visit(t);
  await choose(fresh, name, content);
  await step(fresh, "frame").getByRole("img", { name: "shape [16, 24, 3]" }).waitFor();
});

test("the first screen stays within its size", async (t) => {
  shared.site.requested.length = 0;
  // The console's package, like the offline cache, is fetched only after the first screen is up.
  const page = await shared.visit(t, "", { prepare: (context) => context.route(/assets\/dist-/, () => {}) });
  await sees(page, "x[0, 0] = 1.5");
  await page.evaluate(() => document.fonts.ready);
  const sizes = shared.site.requested.map(
    (file) => gzipSync(readFileSync(inRoot("site", file)), { level: 9 }).length,
  );
  const bytes = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`the first screen is ${(bytes / 1000).toFixed(1)} kB gzipped, in ${sizes.length} files`);
  assert.ok(bytes < MAX_FIRST_SCREEN_BYTES, `${bytes} bytes`);
});

test("after one visit the page works with its server gone, and has not fetched Python", async (t) => {
  const site = await serveSite();
  t.after(() => site.close());
  const page = await shared.visit(t, "", { serviceWorkers: "allow" });
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  assert.deepEqual(
    site.requested.filter((file) => /pyodide|python|numpy/.test(file)),
    [],
  );
  await page.reload();
  await openTab(page, "Lessons");
  await page.getByRole("link", { name: /Casting/ }).click();
  await sees(page, "The cast changed 2 of 6 values");
});
