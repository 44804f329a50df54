import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, field, openTab, sees, step, useBrowser } from "./helpers/browser.js";

const shared = useBrowser();

test("a lesson is mended by its buttons, and offers to continue when it is opened again", async (t) => {
  const page = await shared.visit(t, "#lesson=gradients");
  const resume = button(page, "Continue where you left off");
  await button(page, "Watch k").waitFor();
  assert.equal(await resume.count(), 0);
  await button(page, "Watch k").click();
  await sees(step(page, "by_k").locator(".preview"), "9.0");
  await button(step(page, "y"), "Move up").click();
  await button(page, "Move squared above this step").click();
  await field(page, "w", "initial_value").fill("5");
  await button(page, "Make w float32").click();
  await sees(page, "That's it.");
  await sees(page, "Saved in this browser");

  const reopen = async () => {
    await openTab(page, "Lessons");
    await page.getByRole("link", { name: /Gradients/ }).click();
    await sees(page, "Not yet: answer is 12");
  };
  await reopen();
  await resume.click();
  await eventually(() => field(page, "w", "initial_value").inputValue(), "5");
  await reopen();
  await resume.waitFor();
  await button(page, "Show the solution").click();
  await sees(page, "That's it.");
  assert.equal(await resume.count(), 0);
});
