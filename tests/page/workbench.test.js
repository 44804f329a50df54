import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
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

const shared = useBrowser();

test("an edit reruns what follows, and a failure blocks only what depends on it", async (t) => {
  const page = await shared.open(t, [
    constant("a", "[1, 2]"),
    { name: "b", op: "add", args: { x: "a", y: "a" } },
    constant("apart", "77"),
  ]);
  await field(page, "a", "value").fill("10\t20\n30\t40");
  await eventually(() => step(page, "b").locator(".preview").textContent(), "20 40 60 80 ");
  await field(page, "a", "value").fill("[[1], [2, 3]]");
  await sees(step(page, "a"), "non-rectangular");
  await sees(step(page, "b"), "Waiting for a");
  await sees(step(page, "apart").locator(".preview"), "77");
});

test("steps are renamed, removed and brought back", async (t) => {
  const page = await shared.visit(t);
  await field(page, "x", "Name").fill("prices");
  await page.keyboard.press("Enter");
  await eventually(() => field(page, "whole", "x").inputValue(), "prices");
  await button(step(page, "prices"), "Remove").click();
  await sees(step(page, "whole"), "No step is called prices");
  await button(page, "Undo").click();
  await page.getByLabel("Language of the code lines").selectOption("JavaScript");
  await sees(step(page, "whole"), 'const whole = tf.cast(prices, "int32");');
});

test("a dtype error is mended with a click", async (t) => {
  const page = await shared.open(t, [
    constant("n", "[1, 2]"),
    constant("f", "[0.5, 0.25]"),
    { name: "sum", op: "add", args: { x: "n", y: "f" } },
  ]);
  await button(page, "Cast n to float32").click();
  await eventually(() => tableRows(page), ["1.5 2.25"]);
});

test("a slow step leaves typing free, and can be stopped", async (t) => {
  const product = (name, of) => ({ name, op: "matmul", args: { a: of, b: of } });
  const page = await shared.open(t, [
    constant("quick", "1"),
    { name: "big", op: "ones", args: { shape: "[6000, 6000]", dtype: "int32" } },
    product("slow", "big"),
  ]);
  await button(page, "Stop").waitFor();
  await field(page, "quick", "value").pressSequentially("23");
  assert.match(await field(page, "quick", "value").inputValue(), /23/);
  await field(page, "quick", "value").fill("123");
  await eventually(async () => {
    if (await button(page, "Stop").isVisible())
      await button(page, "Stop")
        .click({ timeout: 1000 })
        .catch(() => {});
    return (await page.getByText("Stopped.").count()) > 0;
  }, true);
  await sees(step(page, "quick").locator(".preview"), "123");
});

test("window.tf is the package", async (t) => {
  const page = await shared.visit(t);
  await eventually(() => page.evaluate(() => window.tf?.add([1, 2], 3).toArray()), [4, 5]);
});

test("markup in values, names, notes, errors and file names stays text", async (t) => {
  const markup = "<img src=x id=injected>";
  const page = await shared.visit(
    t,
    fragmentOf({
      title: markup,
      steps: [
        { ...constant("s", JSON.stringify([markup])), note: markup },
        { name: "n", op: "strings.to_number", args: { input: "s" } },
        constant(markup, "1"),
        { name: "unknown", op: markup },
      ],
    }),
  );
  await sees(page.getByRole("grid"), markup);
  await sees(step(page, "n").locator(".error"), markup);
  await openTab(page, "Printed");
  await sees(page.locator(".printed"), markup);
  await button(page, "Open").click();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: `${markup}.npy`, mimeType: "", buffer: Buffer.from("no") });
  await sees(page.locator(".notice"), `${markup}.npy could not be opened`);
  assert.equal(await page.locator("#injected").count(), 0);
});

test("a lesson is found from the first screen, and its exercise is checked", async (t) => {
  const page = await shared.visit(t);
  await page.getByRole("link", { name: /set_shape refuse/ }).click();
  await sees(page, "Not yet: answer has shape [12]");
  await field(page, "answer", "shape").fill("-1, 2");
  await sees(page, "That's it.");
  await openTab(page, "Lessons");
  await sees(page.getByRole("link", { name: /set_shape against reshape/ }), "done");
  assert.equal(await page.locator(".lesson-card").count(), 15);
});
