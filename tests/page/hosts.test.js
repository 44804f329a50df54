// The site as it is published: over HTTPS, from a sub-path, in each engine, online and then offline.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentOf } from "../../tools/page/link.js";
import { readSiteFile, serveSite } from "../../tools/page/serve.js";
import { eventually } from "./helpers/browser.js";
import { ENGINES } from "./helpers/drivers.js";
import { buttonNamed, classed, visitorOf } from "./helpers/visitor.js";

const VALUES = "[[1.5, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12.9]]";
const TABLE = [
  [1, 2, 3, 4, 5, 6],
  [7, 8, 9, 10, 11, 12],
];
const AT_FAULT = `${classed("aligned")}${classed("at-fault")}//b`;

async function inWorkbench(visitor) {
  await visitor.press("constant");
  await visitor.fill("c", "value", VALUES);
  await visitor.finds(`//article[@aria-label="c"]${classed("preview")}[contains(., "12.9")]`);
  await visitor.press("set_shape");
  await visitor.fill("set_shape", "shape", "[2, 6]");
  await visitor.reads(AT_FAULT, ["3", "2"]);
  await visitor.press("Use reshape instead");
  await visitor.finds(`//article[@aria-label="reshaped"]${classed("preview")}`);
  await visitor.press("Variable");
  await visitor.fill("v", "initial_value", "reshaped");
  await visitor.finds(`//article[@aria-label="v"]${classed("preview")}[contains(., "12.9")]`);
  await visitor.press("cast");
  await visitor.finds(`//article[@aria-label="converted"][contains(., "tf.cast(v, tf.int32)")]`);
  await visitor.seesTable(TABLE);
}

async function inNotebook(visitor) {
  await visitor.openNotebook();
  const refused = await visitor.run(`c = tf.constant(${VALUES})\nv = tf.Variable(c)\nc.set_shape([2, 6])`);
  await visitor.reads(refused + AT_FAULT, ["3", "2"]);
  const cell = await visitor.run("tf.cast(tf.reshape(v, [2, 6]), tf.int32)");
  assert.match(await visitor.finds(cell + classed("cell-value")), /^<tf.Tensor: shape=\(2, 6\), dtype=int32/);
  await visitor.seesTable(TABLE);
  await visitor.run('np.savetxt("kept.txt", [7])');
  await visitor.click('//summary[starts-with(., "Files")]');
  await visitor.press("Keep kept.txt");
  await visitor.reads(`${classed("file-name")}/span`, ["25 bytes"]);
  const read = await visitor.run('float(np.loadtxt("kept.txt"))');
  await visitor.reads(read + classed("cell-value"), ["7.0"]);
  await visitor.press("Remove kept.txt");
  await visitor.click('//summary[starts-with(., "Files")]');
  const plot = await visitor.run("import matplotlib.pyplot as plt\nplt.colorbar(plt.imshow(v));");
  await visitor.finds(`${plot}//figure[img[not(@hidden)]]`);
}

/** Each attempt is an expression, and only the first may work. `site` is the test's own server. */
const confinement = (site) => `import asyncio, js
def request():
    r = js.XMLHttpRequest.new()
    r.open("GET", "${site}from-a-cell", False)
    r.send()
async def read_cache():
    # WebKit gives the worker caches, so what counts is whether they are the site's.
    await js.caches.open("from-a-cell")
    assert await js.caches.has("tensorpad ${site}")
async def works(attempt):
    try:
        result = attempt()
        # WebKit leaves a refused request pending for ever.
        if hasattr(result, "__await__"): await asyncio.wait_for(result, 5)
    except Exception:
        return False
    return True
attempts = {
    "a promise": lambda: js.Promise.resolve(1),
    "fetch": lambda: js.fetch("${site}from-a-cell", mode="no-cors"),
    "XMLHttpRequest": request,
    "the page": lambda: js.document,
    "saved documents": lambda: js.localStorage,
    "opened files": lambda: js.indexedDB.open("tensorpad"),
    "the offline cache": read_cache,
}
js.origin, [name for name, attempt in attempts.items() if await works(attempt)]`;

/** The files that the service worker lists and has not yet kept. */
async function notYetKept() {
  const script = await (await fetch("service-worker.js")).text();
  const { precached, python } = JSON.parse(script.match(/\{.*\}/)[0]);
  const missing = navigator.serviceWorker.controller ? [] : ["the service worker"];
  for (const file of [...precached, ...python]) if (!(await caches.match(file))) missing.push(file);
  return missing;
}

for (const { name, launch, skip } of ENGINES) {
  test(`the site works over HTTPS in ${name}`, { skip }, async (t) => {
    const asked = [];
    let read = readSiteFile;
    const site = await serveSite((file) => asked.push(file) && read(file), { secure: true });
    t.after(() => site.close());
    const driver = await launch();
    t.after(() => driver.close());
    t.diagnostic(`${name} ${driver.version}`);
    const visitor = visitorOf(driver);

    async function visit() {
      await driver.goto("about:blank");
      await driver.goto(`${site.url}${fragmentOf({})}&tab=Workbench`);
    }
    async function mainFlow() {
      await visit();
      await inWorkbench(visitor);
      await inNotebook(visitor);
    }

    await mainFlow();
    await eventually(() => driver.evaluate(notYetKept), []);

    await t.test("a cell reaches no server, no page and no saved work", async () => {
      const cell = await visitor.run(confinement(site.url));
      await visitor.reads(cell + classed("cell-output"), ["('null', ['a promise'])"]);
      assert.ok(!asked.includes("from-a-cell"));
      assert.deepEqual(await driver.evaluate(() => caches.keys()), [`tensorpad ${site.url}`]);
    });

    await t.test("Stop interrupts with JSPI, and otherwise restarts and says so", async (t) => {
      const hasJspi = name !== "Firefox" && (await driver.evaluate(() => "Suspending" in WebAssembly));
      t.diagnostic(`JSPI: ${hasJspi}`);
      const cell = await visitor.start("kept = 1\nprint('going')\nwhile True: pass");
      await visitor.finds(cell + classed("cell-printed"));
      await visitor.press("Stop");
      if (hasJspi)
        await visitor.finds(`${cell}${classed("error-message")}[contains(., "KeyboardInterrupt")]`);
      else await visitor.finds(`${classed("banner")}[contains(., "This browser cannot interrupt")]`);
      const next = await visitor.run("'kept' in globals()");
      await visitor.reads(next + classed("cell-value"), [hasJspi ? "True" : "False"]);
    });

    await t.test("with a server that never answers", async () => {
      read = () => new Promise(() => {});
      await visit();
      await visitor.finds(buttonNamed("constant"));
    });

    site.close();
    await t.test("offline", mainFlow);
  });
}
