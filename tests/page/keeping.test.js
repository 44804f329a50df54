import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeLink } from "../../www/document/link.ts";
import {
  button,
  choose,
  constant,
  eventually,
  field,
  fragmentOf,
  openTab,
  sees,
  step,
  tableRows,
  useBrowser,
} from "./helpers/browser.js";
import { withoutPython } from "./helpers/keys.js";
import { sample } from "./helpers/samples.js";

const shared = useBrowser();

const value = (page) => field(page, "x", "value");
const stored = (page) =>
  page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes("document")));

async function edited(t, text = "[4, 2]", options = {}) {
  const page = await shared.visit(t, "", options);
  await value(page).fill(text);
  await sees(page, "Saved in this browser");
  return page;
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
    [fragmentOf({ tensorpad: 3 }), "newer version"],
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

const fillStorage = (page) =>
  page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {}
    }
  });

test("edits that cannot be saved outlast other documents, and are saved once there is room", async (t) => {
  const page = await edited(t);
  await fillStorage(page);
  await choose(page, "data.npy", sample("npy/int8-little-C.npy"));
  await sees(page, "Not saved");
  await page.evaluate(() => location.assign("#lesson=casting"));
  await sees(page, "“A first look” is not saved");
  await page.goBack();
  await step(page, "data").locator(".preview").waitFor();
  await button(page, "Open").click();
  await button(page, "New document").click();

  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  await question.dismiss();
  await button(page, "Open").click();
  await button(page, /^A first look.*not saved/).click();
  await step(page, "data").locator(".preview").waitFor();

  await page.evaluate(() => localStorage.removeItem("filler"));
  await value(page).fill("[3]");
  await sees(page, "Saved in this browser");
  assert.equal(await page.locator(".notice.problem").count(), 0);
  await page.reload();
  await step(page, "data").locator(".preview").waitFor();
});

test("a document is not called saved while its file's data is on the way", async (t) => {
  const page = await edited(t);
  // Transactions on one store take turns, so the page's write waits for this one.
  await page.evaluate(async () => {
    const opening = indexedDB.open("tensorpad");
    opening.onupgradeneeded = () => opening.result.createObjectStore("attachments");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const store = opening.result.transaction("attachments", "readwrite").objectStore("attachments");
    const hold = () => window.isReleased || store.count().addEventListener("success", hold);
    hold();
  });
  await choose(page, "data.npy", sample("npy/int8-little-C.npy"));
  await page.waitForFunction(() => JSON.stringify(localStorage).includes("data.npy"));
  assert.equal(await page.locator(".save-state").textContent(), "Saving…");
  await page.evaluate(() => Object.assign(window, { isReleased: true }).isReleased);
  await sees(page, "Saved in this browser");
  assert.equal(await storedData(page), 1);
});

test("Back and Forward go to the document and the tab that were open there", async (t) => {
  const page = await shared.visit(t, "", { prepare: withoutPython });
  const title = page.getByLabel("Document title");
  const shown = async () => [
    await page.getByRole("tab", { selected: true }).first().textContent(),
    await page.title(),
  ];
  await title.fill("Mine");
  await openTab(page, "Lessons");
  await page.getByRole("link", { name: /Casting/ }).click();
  await step(page, "answer").waitFor();
  await title.fill("My lesson");
  // At once, with the last edit not yet saved.
  await page.evaluate(
    (fragment) => location.assign(`${fragment}&tab=Notebook`),
    fragmentOf({ title: "A link", cells: [{ source: "1" }] }),
  );
  await eventually(() => title.inputValue(), "A link");
  await button(page, "Open").click();
  await button(page, "New document").click();

  const visits = [
    ["Lessons", "Mine · Tensorpad"],
    ["Workbench", "My lesson · Tensorpad"],
    ["Notebook", "A link · Tensorpad"],
    ["Notebook", "Tensorpad"],
  ];
  for (const visit of visits.toReversed().slice(1)) {
    await page.goBack();
    await eventually(shown, visit);
  }
  for (const visit of visits.slice(1)) {
    await page.goForward();
    await eventually(shown, visit);
  }
  for (const visit of [visits[2], visits[1]]) {
    await page.goBack();
    await eventually(shown, visit);
  }
  await page.reload();
  await eventually(shown, visits[1]);
  assert.equal((await stored(page)).length, 2);
});

test("an embed's way to the full page carries the reader's edits", async (t) => {
  const page = await shared.visit(t, `?embed${fragmentOf({ steps: [constant("x", "[8]")] })}`);
  const link = page.getByRole("link", { name: "Open the full page" });
  for (const text of ["[8]", "[5, 6]"]) {
    if (text !== "[8]") await value(page).fill(text);
    const [full] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
    await button(full, "Share").waitFor();
    assert.equal(await value(full).inputValue(), text);
    await full.close();
  }
  // For those who copy the link, or open it from its menu.
  const linked = async () => decodeLink((await link.getAttribute("href")).split("#doc=")[1]);
  await eventually(async () => (await linked()).doc.steps[0].args.value, "[5, 6]");
});

test("full storage is reported, and leaves the last save whole", async (t) => {
  const page = await edited(t);
  const before = await stored(page);
  await fillStorage(page);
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

/** Puts what version 1 of the page stored into the browser, with none of the page's code. */
async function withVersion1(t) {
  const page = await shared.visit(t, "?embed");
  await page.evaluate(
    async (kept) => {
      for (const [key, content] of Object.entries(kept.localStorage))
        localStorage.setItem(key, typeof content === "string" ? content : JSON.stringify(content));
      const opening = indexedDB.open("tensorpad", 1);
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("attachments");
        for (const [key, data] of Object.entries(kept.attachments))
          store.put(data.bytes ? { ...data, bytes: Uint8Array.from(data.bytes) } : data, key);
      };
      await new Promise((resolve) => opening.addEventListener("success", resolve));
    },
    JSON.parse(sample("version-1/storage.json")),
  );
  await page.goto(shared.site.url);
  await eventually(() => tableRows(page), ["6 5 20 10 2 1"]);
  return page;
}

const storedData = (page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("tensorpad"));
    return (await done(database.transaction("attachments").objectStore("attachments").getAllKeys())).length;
  });

async function deleteDocument(page, title) {
  await button(page, "Open").click();
  await button(page, `Delete ${title}`).click();
  await button(page, "Delete for good").click();
}

test("what version 1 stored opens, with its data, cells and settings", async (t) => {
  const page = await withVersion1(t);
  await sees(page, "const last =");
  assert.equal(await page.evaluate(() => document.documentElement.dataset.theme), "dark");
  await openTab(page, "Lessons");
  await sees(page.getByRole("link", { name: /Casting/ }), "done");
  await page.context().route(/pyodide|numpy|python/, (route) => route.abort());
  await openTab(page, "Notebook");
  await sees(page, "Café words");
  await sees(page, "came from a link or a file");
});

test("what a newer version stored is neither overwritten nor swept away", async (t) => {
  const page = await withVersion1(t);
  const [[key, text]] = await stored(page);
  const newer = text.replace(/"tensorpad":\d/, '"tensorpad":3').replace("first", "second");
  await page.evaluate((entry) => localStorage.setItem(...entry), [key, newer]);
  await page.getByLabel("Document title").fill("Mine");
  await sees(page, "Both versions are kept");
  await choose(page, "extra.npy", sample("npy/int8-little-C.npy"));
  await eventually(() => storedData(page), 3);

  await deleteDocument(page, "Mine");
  await page.locator("dialog button:focus").waitFor();
  await sees(page, "1 document that this version of Tensorpad cannot read");
  await eventually(() => storedData(page), 2);
  assert.deepEqual(await stored(page), [[key, newer]]);
});

test("a file's data reaches another tab, and is stored again if that tab deletes it", async (t) => {
  const page = await edited(t);
  const other = await page.context().newPage();
  await other.goto(shared.site.url);
  await value(other).waitFor();
  await choose(other, "data.npy", sample("npy/int8-little-C.npy"));
  await step(page, "data").locator(".preview").waitFor();

  await deleteDocument(other, "A first look");
  await eventually(() => storedData(page), 0);
  await value(page).fill("[1]");
  await eventually(() => storedData(page), 1);
});

test("a document whose data cannot be stored is not called saved", async (t) => {
  const fill = () => {
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException("no room", "QuotaExceededError");
    };
  };
  const page = await shared.visit(t, "", { prepare: (context) => context.addInitScript(fill) });
  await choose(page, "data.npy", sample("npy/int8-little-C.npy"));
  await sees(page, "storage is full");
  await sees(page, "Not saved");
  await eventually(() => tableRows(page), ["0 1 2", "3 4 5"]);
});
