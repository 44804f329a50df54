import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before } from "node:test";
import { launchChromium } from "../../../tools/lib/chromium.js";
import { fragmentOf } from "../../../tools/page/link.js";
import { serveSite } from "../../../tools/page/serve.js";

export { fragmentOf };

const PATIENCE_MS = 20_000;

/** One browser and one server for a file's tests. `visit` opens the page in a fresh profile, and `open` on these steps. */
export function useBrowser() {
  const shared = {
    async visit(t, address = "", { prepare, ...options } = {}) {
      const context = await shared.browser.newContext({
        viewport: { width: 1280, height: 800 },
        serviceWorkers: "block",
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      context.setDefaultTimeout(PATIENCE_MS);
      const complaints = [];
      context.on("weberror", (error) => complaints.push(error.error().message));
      context.on(
        "console",
        (message) => /Content.Security/i.test(message.text()) && complaints.push(message.text()),
      );
      t.after(async () => {
        await context.close();
        assert.deepEqual(complaints, []);
      });
      await prepare?.(context);
      const page = await context.newPage();
      await page.goto(shared.site.url + address);
      return page;
    },
    open: (t, steps, options) => shared.visit(t, fragmentOf({ steps }), options),
  };
  before(async () => {
    [shared.browser, shared.site] = await Promise.all([launchChromium(), serveSite()]);
  });
  after(async () => {
    await shared.browser.close();
    shared.site.close();
  });
  return shared;
}

export const step = (page, name) => page.getByRole("article", { name, exact: true });
export const field = (page, name, label) => step(page, name).getByLabel(label, { exact: true });
export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
export const openTab = (page, name) => page.getByRole("tab", { name, exact: true }).click();
export const sees = (within, text) => within.getByText(text).first().waitFor();

/** Results arrive a moment after an edit, so this reads until it gets what is expected. */
export async function eventually(read, expected, patience = PATIENCE_MS) {
  const deadline = Date.now() + patience;
  for (;;) {
    const actual = await read();
    try {
      return assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
}

export const tableRows = (page) =>
  page.$$eval(".grid tbody tr", (rows) =>
    rows.map((row) => [...row.querySelectorAll("td")].map((cell) => cell.textContent).join(" ")),
  );

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
}

export const constant = (name, value, dtype = "") => ({ name, op: "constant", args: { value, dtype } });

/** Opens a file through the Open dialog. */
export async function choose(page, name, buffer, mimeType = "") {
  await button(page, "Open").click();
  await page.locator("input[type=file]").setInputFiles({ name, mimeType, buffer });
}

export const drop = (page, name, content) =>
  page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, [...Buffer.from(content)]],
  );
