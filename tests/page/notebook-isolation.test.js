import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { button, eventually, fragmentOf, useBrowser } from "./helpers/browser.js";
import { pythonOf } from "./helpers/cores.js";
import { cells, finished, openNotebook, pythonIsReady, resultOf, textOf } from "./helpers/notebook-cells.js";

const shared = useBrowser();

/** Runs each piece of JavaScript beside Python, with all that a cell can get at, and gives the names of those that got through. */
async function succeeding(page, scripts) {
  const running = Object.values(scripts).map((script) => `(async () => { ${script} })()`);
  const statuses = await pythonOf(page).evaluate(
    `Promise.allSettled([${running}]).then((outcomes) => outcomes.map(({ status }) => status))`,
  );
  return Object.keys(scripts).filter((_, index) => statuses[index] === "fulfilled");
}

test("a cell reaches no server, no saved document and no cache", async (t) => {
  const requests = [];
  const other = createServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript" }).end();
  }).listen(0, "127.0.0.1");
  other.on("connection", () => requests.push("connection"));
  await once(other, "listening");
  t.after(() => other.close().closeAllConnections());
  const host = `127.0.0.1:${other.address().port}`;

  // The refusals are reported on the console, so this is not a visit that must be free of complaints.
  const context = await shared.browser.newContext();
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(shared.site.url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await openNotebook(page);

  const attempts = {
    "plain code": "Math.max(1, 2)",
    fetch: `await fetch("http://${host}/", { mode: "no-cors" })`,
    import: `await import("http://${host}/a.js")`,
    WebSocket: `await new Promise((onopen, onerror) => Object.assign(new WebSocket("ws://${host}"), { onopen, onerror }))`,
    "the page's own site": `await fetch("${shared.site.url}", { mode: "no-cors" })`,
    "saved documents": "localStorage.length",
    "opened files": `indexedDB.open("tensorpad")`,
    "the offline cache": "await caches.keys()",
  };
  assert.deepEqual(await succeeding(page, attempts), ["plain code"]);

  const request = `import js\nawait js.fetch("http://${host}/")`;
  assert.match(await resultOf(page, request), /^JsException.*Failed to fetch/);
  assert.equal(await resultOf(page, "hasattr(js, 'XMLHttpRequest')"), "False");
  assert.equal(await resultOf(page, "js.origin, hasattr(js, 'localStorage')"), "('null', False)");
  assert.match(await resultOf(page, "js.indexedDB.open('tensorpad')"), /SecurityError/);
  assert.deepEqual(requests, []);
  await fetch(`http://${host}/reachable`);
  assert.deepEqual(requests, ["connection", "/reachable"]);

  await t.test("and the page ignores messages that make no sense", async () => {
    const nonsense = `for message in ("null", '{"kind": "output", "stream": "stdout", "text": {}}', '{"kind": "answer"}'):
    js.postMessage(js.JSON.parse(message))
1 + 1`;
    assert.equal(await resultOf(page, nonsense), "2");
  });

  await t.test("and after one visit Python starts offline", async () => {
    await context.setOffline(true);
    await page.reload();
    await pythonIsReady(page);
    assert.equal(await resultOf(page, "int(tf.add(2, 3))"), "5");
  });
});

test("code from a link waits for the user, and sees nothing of the document before", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  await resultOf(page, "import sys; sys.secret = 1");
  await page.getByLabel("TensorFlow 1 mode").check();
  const source = "import sys; hasattr(sys, 'secret')";
  const fragment = await fragmentOf({
    cells: [{ kind: "markdown", source: "<img src=x> [a](javascript:1) **b**" }, { source }],
  });
  await page.evaluate((hash) => location.assign(hash), `${fragment}&tab=Notebook`);
  await eventually(() => textOf(cells(page), ".cm-content"), source);
  await pythonIsReady(page);
  assert.equal(await textOf(cells(page), ".cell-number"), "[ ]");
  assert.equal(await page.locator(".markdown :is(img, [href])").count(), 0);
  await button(page, "Run all").click();
  await finished(cells(page).last());
  assert.equal(await textOf(cells(page), ".cell-value"), "False");
});
