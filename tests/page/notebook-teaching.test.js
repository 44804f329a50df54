// What a teacher does in preparing a notebook: pictures in texts, a long Run all, a model, and no network.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serveSite } from "../../tools/page/serve.js";
import { button, drop, eventually, openTab, sees, useBrowser } from "./helpers/browser.js";
import { addCell, cells, openNotebook, resultOf, runCell } from "./helpers/notebook-cells.js";

const shared = useBrowser();

const svg = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;

function give(editor, how, name, content) {
  return editor.evaluate(
    (element, [how, name, content]) => {
      const data = new DataTransfer();
      data.items.add(new File([content], name));
      const options = { bubbles: true, cancelable: true, composed: true };
      element.dispatchEvent(
        how === "paste"
          ? new ClipboardEvent(how, { ...options, clipboardData: data })
          : new DragEvent(how, { ...options, dataTransfer: data }),
      );
    },
    [how, name, content],
  );
}

test("a teacher's notebook", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  const widths = () =>
    page.locator(".markup img").evaluateAll((all) =>
      all
        .map((it) => it.naturalWidth)
        .sort()
        .join(),
    );

  await t.test("shows pictures that are files, pasted, dropped or written by a cell", async () => {
    await button(page, "Text").click();
    const editor = page.locator(".cm-focused .cm-content");
    await editor.fill('![](./late.svg) <img src="made.svg"> ');
    for (const [how, name, width, kept] of [
      ["paste", "image.svg", 11, "image.svg"],
      ["paste", "image.svg", 12, "image-2.svg"],
      ["drop", "Größe (1).svg", 13, "Größe (1).svg"],
    ]) {
      await give(editor, how, name, svg(width));
      await page.locator(".file-name", { hasText: kept }).waitFor();
    }
    await page.keyboard.press("Control+Enter");
    await eventually(widths, "11,12,13");
    await drop(page, "late.svg", Buffer.from(svg(14)));
    await runCell(page, `with open("made.svg", "w") as file: file.write('${svg(15)}')`);
    await eventually(widths, "11,12,13,14,15");
  });

  await t.test("lists a model among the variables, and keeps fit's metrics in sight", async () => {
    const cell = await runCell(
      page,
      `import keras
model = keras.Sequential([keras.Input([4]), keras.layers.Dense(1)])
model.compile("sgd", "mse", metrics=["mae"])
data = np.ones((8, 4)), np.ones(8)
model.fit(*data, validation_data=data);`,
    );
    assert.equal(await cell.locator(".cell-printed").evaluate((it) => it.scrollWidth - it.clientWidth), 0);
    await page.locator("summary", { hasText: "Variables" }).click();
    await button(page.locator(".variable-rows"), /model/).click();
    await sees(page.getByRole("region", { name: "Inspector" }), "5 parameters");
  });

  await t.test("marks a missing batch axis at the front", async () => {
    const cell = await runCell(page, "model(tf.ones(4))");
    const rows = await cell
      .locator(".aligned tr")
      .evaluateAll((all) =>
        all.map((row) => [...row.querySelectorAll(".size")].map((it) => it.matches(".at-fault"))),
      );
    assert.deepEqual(rows, [
      [true, false],
      [true, false],
    ]);
  });

  await t.test("says in sight where Run all ended, and that Python restarted", async () => {
    const isInSight = async (text) => (await page.getByText(text).boundingBox()).y > 0;
    await addCell(page, "1");
    await button(page, "Run all").click();
    assert.ok(await isInSight("Cell 6 failed, so 1 more cell did not run."));
    await button(page, "Show the error").click();
    await eventually(
      () =>
        cells(page)
          .nth(5)
          .evaluate((it) => it.matches(":focus")),
      true,
    );
    await sees(await runCell(page, "import pandas"), "pytz");
    await sees(await runCell(page, "from google.colab import files"), "exists only in Colab");
    await button(page, "Restart").click();
    assert.ok(await isInSight("Python was restarted"));
  });

  await t.test("links to the licences", async () => {
    await openTab(page, "Lessons");
    const address = await page.getByRole("link", { name: /Licences/ }).evaluate((it) => it.href);
    assert.equal(address, new URL("licences.txt", page.url()).href);
  });
});

test("regular expressions and image codecs work offline once they have been used", async (t) => {
  const site = await serveSite();
  t.after(() => site.close());
  const page = await shared.visit(t, "", { serviceWorkers: "allow" });
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const code = `image = tf.io.decode_png(tf.io.encode_png(tf.zeros([2, 2, 3], tf.uint8)))
bool(tf.strings.regex_full_match("ab", "a.")), image.shape.as_list()`;
  assert.equal(await resultOf(await openNotebook(page), code), "(True, [2, 2, 3])");
  site.close();
  const session = await page.context().newCDPSession(page);
  await session.send("Network.clearBrowserCache");
  await page.reload();
  assert.equal(await resultOf(await openNotebook(page), code), "(True, [2, 2, 3])");
});
