// A later start of Python comes from a snapshot of its memory, which must carry nothing of an earlier visit.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, sees, useBrowser } from "./helpers/browser.js";
import { openNotebook, pythonIsReady, resultOf, runCell } from "./helpers/notebook-cells.js";

const shared = useBrowser();

/** Runs in the page. Gives each snapshot's first byte, and first adds `change` to it. */
async function firstBytes(change) {
  const result = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const database = await result(indexedDB.open("tensorpad-python"));
  const store = database.transaction("snapshots", "readwrite").objectStore("snapshots");
  const [keys, all] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  if (change) {
    all[0].bytes[0] += change;
    await result(store.put(all[0], keys[0]));
  }
  database.close();
  return all.map(({ bytes }) => bytes[0]);
}

const DRAWS = `import random, tempfile, uuid
print(random.random(), np.random.rand(), np.random.default_rng().random(), tempfile.mktemp(), uuid.uuid4(),
      tf.random.uniform([], dtype=tf.float64).numpy())`;
const TAMPERS = "import builtins, json\nbuiltins.left = json.left = 1\nopen('/tmp/left', 'w').close()";
const TRACES = `import builtins, js, json, os
hasattr(builtins, "left"), hasattr(json, "left"), os.path.exists("/tmp/left"), js.origin`;

test("starts from a snapshot", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  await eventually(() => page.evaluate(firstBytes, 0), [0]);
  const restart = async () => {
    await button(page, "Restart").click();
    await sees(page, "Python was restarted");
  };

  await t.test("have no trace of a cell, and draw new numbers", async () => {
    const draws = [];
    for (let round = 0; round < 2; round++) {
      await runCell(page, TAMPERS);
      await restart();
      await pythonIsReady(page);
      assert.equal(await resultOf(page, TRACES), "(False, False, False, 'null')");
      const printed = await (await runCell(page, DRAWS)).locator(".cell-printed").textContent();
      draws.push(...printed.trim().split(" "));
    }
    assert.equal(new Set(draws).size, 12);
  });

  await t.test("drop one that is damaged", async () => {
    await page.evaluate(firstBytes, 1);
    await restart();
    await button(page, "Try again").click();
    await pythonIsReady(page);
    await eventually(() => page.evaluate(firstBytes, 0), [0]);
  });
});
