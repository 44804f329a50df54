import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  constant,
  eventually,
  field,
  openTab,
  sees,
  step,
  tableRows,
  useBrowser,
} from "./helpers/browser.js";
import { engineOf, pythonOf, withCoresWatched } from "./helpers/cores.js";
import { addCell, cells, openNotebook, resultOf, runCell, textOf } from "./helpers/notebook-cells.js";

const shared = useBrowser();
const WATCHED = { prepare: withCoresWatched };

const trapIn = (scope) =>
  scope.evaluate(() => {
    globalThis.traps = () => true;
  });

test("a worker that dies is replaced, and the document stays", async (t) => {
  const page = await shared.open(t, [constant("a", "[1, 2]")]);
  await eventually(() => tableRows(page), ["1 2"]);
  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      throw new Error("out of order");
    });
  });
  await sees(page, "was restarted");
  await field(page, "a", "value").fill("[3, 4]");
  await eventually(() => tableRows(page), ["3 4"]);
});

test("a step that the core traps in is halted, and the rest run on a new core", async (t) => {
  const script = `addEventListener("message", ({ data }) => {
    const doomed = data.args[0]?.steps?.find((step) => step.args.value === "13");
    const post = postMessage;
    if (doomed && !data.args[0].halted.length)
      postMessage = (message) => post(message) ?? (globalThis.traps = () => message.running === doomed.id);
  })`;
  const page = await shared.open(t, [constant("a", "[1, 2]"), constant("b", "13")], {
    prepare: (context) => withCoresWatched(context, script),
  });
  await sees(page, /was restarted.*unreachable/);
  await sees(step(page, "b"), "Stopped.");
  await eventually(() => tableRows(page), ["1 2"]);
  await field(page, "b", "value").fill("14");
  await sees(step(page, "b").locator(".preview"), "14");
});

test("a view that traps every core says so, and is not tried for ever", async (t) => {
  const script = `addEventListener("message", ({ data }) => { globalThis.traps = () => data.name === "summary"; })`;
  const page = await shared.open(t, [constant("a", "[1, 2]")], {
    prepare: (context) => withCoresWatched(context, script),
  });
  await openTab(page, "Histogram");
  await sees(page, "was restarted");
  await sees(page, "The engine stopped while working on it.");
  await openTab(page, "Table");
  await eventually(() => tableRows(page), ["1 2"]);
});

test("an answer that cannot be received restarts the engine", async (t) => {
  const page = await shared.open(t, [constant("a", "[1, 2]")]);
  await eventually(() => tableRows(page), ["1 2"]);
  await engineOf(page).evaluate(() => dispatchEvent(new MessageEvent("messageerror")));
  await sees(page, /was restarted.*could not receive/);
});

for (const [part, files] of [
  ["core", /\.wasm$/],
  ["worker", /assets\/worker-/],
]) {
  test(`a ${part} that fails to download can be tried again`, async (t) => {
    const page = await shared.open(t, [constant("a", "[1, 2]")], {
      prepare: (context) => context.route(files, (route) => route.abort()),
    });
    await sees(page.getByRole("alert"), "could not be downloaded");
    await page.context().unrouteAll();
    await button(page, "Try again").click();
    await eventually(() => tableRows(page), ["1 2"]);
  });
}

test("a browser without SIMD128 is told so", async (t) => {
  const page = await shared.visit(t, "", {
    prepare: (context) => withCoresWatched(context, "WebAssembly.validate = () => false"),
  });
  await sees(page.getByRole("alert"), "needs WebAssembly with SIMD128");
});

test("window.tf is replaced after its core traps", async (t) => {
  const page = await shared.visit(t, "", WATCHED);
  await page.waitForFunction(() => window.tf);
  const sum = () => page.evaluate(() => window.tf.add(1, 2).toArray()).catch((error) => error.message);
  await page.evaluate(() => {
    const { add } = window.tf;
    globalThis.traps = () => true;
    try {
      add(1, 2);
    } catch {
      globalThis.traps = undefined;
    }
  });
  assert.match(await sum(), /crashed/);
  await sees(page, "The console's tf crashed and was restarted");
  await eventually(sum, 3);
});

test("Python restarts with every cell when it or its core dies", async (t) => {
  const page = await openNotebook(await shared.visit(t, "", WATCHED));
  const deaths = {
    async "the core traps in a cell"() {
      await trapIn(pythonOf(page));
      await addCell(page, "tf.ones([2])");
      await page.keyboard.press("Control+Enter");
    },
    async "the core traps in a view"() {
      await runCell(page, "tf.range(3)");
      await eventually(() => tableRows(page), ["0 1 2"]);
      await trapIn(pythonOf(page));
      await openTab(page, "Histogram");
    },
    async "Python aborts"() {
      await addCell(page, "import os; os.abort()");
      await page.keyboard.press("Control+Enter");
    },
  };
  for (const [cause, die] of Object.entries(deaths)) {
    await t.test(cause, async () => {
      const before = await textOf(cells(page), ".cm-content");
      await die();
      await sees(page, "Python crashed and was restarted");
      assert.equal(await resultOf(page, "int(tf.add(2, 3))"), "5");
      assert.ok((await textOf(cells(page), ".cm-content")).startsWith(before));
    });
  }
});
