// Drives the notebook as a user does, with the keyboard.
import { button, openTab } from "./browser.js";

/** Python takes a while to start on a busy machine. */
const START_MS = 180_000;

export const cells = (page) => page.locator(".notebook-cell");

export const pythonIsReady = (page) =>
  page.locator(".notebook-toolbar button:enabled", { hasText: "Restart" }).waitFor({ timeout: START_MS });

export async function openNotebook(page) {
  await openTab(page, "Notebook");
  await pythonIsReady(page);
  return page;
}

/** Adds a cell with this code, and leaves the keyboard in it. */
export async function addCell(page, code) {
  const index = await cells(page).count();
  await button(page, "Code").click();
  const cell = cells(page).nth(index);
  await cell.locator(".cm-focused").waitFor();
  await page.keyboard.insertText(code);
  return cell;
}

export const finished = (cell) =>
  cell.locator(".cell-number", { hasText: /\d/ }).waitFor({ timeout: START_MS });

export async function runCell(page, code) {
  const cell = await addCell(page, code);
  await page.keyboard.press("Control+Enter");
  await finished(cell);
  return cell;
}

export const textOf = async (cell, part) => (await cell.locator(part).allTextContents()).join("\n");
export const resultOf = async (page, code) =>
  textOf(await runCell(page, code), ".cell-value, .error-message");
