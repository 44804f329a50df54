import assert from "node:assert/strict";
import { test } from "node:test";
import { button, constant, eventually, sees, step, useBrowser } from "./helpers/browser.js";

const shared = useBrowser();

test("`derivative` wraps the formula in a tape, and one Undo takes all of that back", async (t) => {
  const page = await shared.open(t, [constant("x", "3.0"), { name: "y", op: "square", args: { x: "x" } }]);
  const lines = () => page.locator(".code-line code").allTextContents();
  const before = ["x = tf.constant(3.0)", "y = tf.square(x)"];
  await eventually(lines, before);

  await button(page, "Add a step").click();
  await page.getByRole("combobox", { name: "Search the functions" }).fill("derivative");
  await page.keyboard.press("Enter");
  await eventually(lines, [
    before[0],
    "with tf.GradientTape() as tape:",
    "tape.watch(x)",
    before[1],
    "gradient = tape.gradient(y, x)",
  ]);
  assert.match(await step(page, "gradient").innerText(), /\b6\.0\b/);
  await button(page, "Undo").click();
  await eventually(lines, before);
});

test("a convolution starts on the batch of images before it, and a bare word for its padding is explained", async (t) => {
  const page = await shared.open(t, [{ name: "images", op: "ones", args: { shape: "[2, 28, 28, 3]" } }]);
  await step(page, "images").getByText("28").first().waitFor();
  await button(page, "Add a step").click();
  await page.getByRole("combobox", { name: "Search the functions" }).fill("nn.conv2d");
  await page.keyboard.press("Enter");
  await sees(step(page, "conv2d"), /^78\.0\b/);
  await step(page, "conv2d").getByLabel("padding", { exact: true }).fill("SAME");
  await sees(step(page, "conv2d"), /put it in quotes/);
});
