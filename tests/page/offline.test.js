import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { inRoot } from "../../tools/lib/paths.js";
import { readSiteFile, serveSite } from "../../tools/page/serve.js";
import { button, eventually, fragmentOf, openTab, sees, useBrowser } from "./helpers/browser.js";
import { openNotebook, pythonIsReady, resultOf } from "./helpers/notebook-cells.js";

const shared = useBrowser();
// The target of 700 kB is missed, as docs/page.md says. This only stops the first screen from growing unnoticed.
const MAX_FIRST_SCREEN_BYTES = 1_250_000;

test("the first screen has not grown", async (t) => {
  shared.site.requested.length = 0;
  // The console's package, like the offline cache, is fetched only after the first screen is up.
  const page = await shared.visit(t, "", {
    prepare: (context) => context.route(/assets\/package-/, () => {}),
  });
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

test("the browser is asked to keep its storage once there is work, and only once", async (t) => {
  const countRequests = () => {
    window.requests = 0;
    if (navigator.storage) navigator.storage.persist = async () => ++window.requests < 0;
  };
  const page = await shared.visit(t, "", { prepare: (context) => context.addInitScript(countRequests) });
  const requests = () => page.evaluate(() => window.requests);
  await sees(page, "x[0, 0] = 1.5");
  assert.equal(await requests(), 0);
  for (const name of ["Variable", "cast"]) {
    await button(page, name).click();
    await sees(page, "Saved in this browser");
    await eventually(requests, 1);
  }
});

/** The site's next release: every script has a new name, the old ones are gone, and Python is as it was. */
async function readNextRelease(file) {
  const SCRIPT = /(-[\w-]{8})\.js\b/g;
  const content = !file.match(SCRIPT) && (await readSiteFile(file.replace(".next.js", ".js")));
  if (!content || !/\.(js|html)$/.test(file)) return content;
  return String(content).replace(SCRIPT, "$1.next.js").replace('"version":"', "$&next");
}

test("through a new release an old tab keeps working, and Python stays available offline", async (t) => {
  let read = readSiteFile;
  const site = await serveSite((file) => read(file));
  t.after(() => site.close());
  const old = await shared.visit(t, "?embed", { serviceWorkers: "allow" });
  const context = old.context();
  const cachedFiles = (page, pattern) =>
    page.evaluate(async (source) => {
      const requests = await (await caches.open((await caches.keys())[0])).keys();
      return requests.filter(({ url }) => url.match(source)).length;
    }, pattern);

  // A link that opens on the notebook downloads Python before there is a service worker.
  await old.goto(`${site.url}${fragmentOf({})}&tab=Notebook`);
  await pythonIsReady(old);
  await eventually(() => cachedFiles(old, "pyodide.*wasm|numpy"), 2);

  read = readNextRelease;
  site.requested.length = 0;
  const fresh = await context.newPage();
  await fresh.goto(site.url);
  await eventually(() => fresh.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting), true);
  assert.deepEqual(
    site.requested.filter((file) => /pyodide|numpy/.test(file)),
    [],
  );

  site.close();
  for (const page of [old, fresh]) {
    await openTab(page, "Lessons");
    await page.getByRole("link", { name: /Casting/ }).waitFor();
    await page.close();
  }

  const later = await context.newPage();
  await eventually(async () => {
    await later.goto("about:blank");
    await later.goto(site.url);
    return cachedFiles(later, "/Lessons-");
  }, 1);
  assert.match(await later.locator("script").getAttribute("src"), /\.next\.js$/);
  assert.equal(await resultOf(await openNotebook(later), "int(tf.add(2, 3))"), "5");
});
