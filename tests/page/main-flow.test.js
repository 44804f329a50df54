import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, field, sees, step, tableRows, useBrowser } from "./helpers/browser.js";

const shared = useBrowser();
const FEED = "[[1.5, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12.9]]";
const TABLE = ["1 2 3 4 5 6", "7 8 9 10 11 12"];
const REFUSAL = "Dimension 0 in both shapes must be equal, but are 3 and 2. Shapes are [3,4] and [2,6].";

test("set_shape is refused with a picture, and reshape, feed and cast give a table", async (t) => {
  const page = await shared.visit(t);
  await button(page, "placeholder").click();
  await sees(page, "switched from Eager to Graph");
  await step(page, "p").getByRole("img", { name: "shape [3, 4]" }).waitFor();

  await button(page, "set_shape").click();
  await field(page, "set_shape", "shape").fill("[2, 6]");
  await sees(step(page, "set_shape"), REFUSAL);
  assert.deepEqual(await page.locator(".aligned .size b").allTextContents(), ["3", "4", "2", "6"]);
  assert.deepEqual(await page.locator(".aligned .at-fault b").allTextContents(), ["3", "2"]);

  const top = async (locator) => (await locator.boundingBox()).y;
  await eventually(
    async () => (await top(page.locator(".error .actions"))) < (await top(page.locator(".add-bar"))),
    true,
  );

  await button(page, "Use reshape instead").click();
  await step(page, "reshaped").getByRole("img", { name: "shape [2, 6]" }).waitFor();
  await sees(step(page, "reshaped"), "No values until p");
  await field(page, "p", "feed").fill(FEED);
  await button(step(page, "reshaped"), /^Inspect/).click();
  await button(page, "cast").click();
  await eventually(() => tableRows(page), TABLE);
  await sees(step(page, "converted"), "converted = tf.cast(reshaped, tf.int32)");
});

test("the same flow works by keyboard alone", async (t) => {
  const page = await shared.visit(t);
  const { keyboard } = page;
  const focused = (target) => target.evaluate((element) => element === document.activeElement);
  async function tabTo(target, key = "Tab") {
    await target.waitFor();
    for (let presses = 0; !(await focused(target)); presses++) {
      assert.ok(presses < 80, `${target} cannot be reached`);
      await keyboard.press(key);
    }
  }
  async function add(query, name) {
    await tabTo(button(page, "Add a step"));
    await keyboard.press("Enter");
    await keyboard.type(query);
    await keyboard.press("Enter");
    await step(page, name).locator(":focus").waitFor();
  }
  async function retype(target, text) {
    await tabTo(target);
    await keyboard.press("ControlOrMeta+a");
    await keyboard.type(text);
  }

  await add("placeholder", "p");
  await retype(field(page, "p", "feed"), FEED);
  await add("set_shape", "set_shape");
  await retype(field(page, "set_shape", "shape"), "2x6");
  await tabTo(button(page, "Use reshape instead"));
  await keyboard.press("Enter");
  await step(page, "reshaped").locator(":focus").waitFor();
  await add("cast", "converted");
  await eventually(() => tableRows(page), TABLE);
  await tabTo(page.getByRole("grid"));
  await keyboard.press("ArrowDown");
  await keyboard.press("End");
  await sees(page, "converted[1, 5] = 12");
});
