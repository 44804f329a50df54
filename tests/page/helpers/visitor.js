// What a visitor does and sees, over any of the drivers of drivers.js. Elements are named by XPath.
import assert from "node:assert/strict";
import { eventually } from "./browser.js";

/** Python takes a while to start on a busy machine. */
const PATIENCE_MS = 180_000;

export const classed = (name) => `//*[contains(concat(" ", @class, " "), " ${name} ")]`;
export const buttonNamed = (name) => `//button[normalize-space()="${name}" or @aria-label="${name}"]`;

function textsAt(path) {
  const found = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index).textContent);
}

/** The middle of the element, once a click there would hit it and it has stopped moving. */
async function pointAt(path) {
  const element = document.evaluate(
    path,
    document,
    null,
    XPathResult.FIRST_ORDERED_NODE_TYPE,
  ).singleNodeValue;
  if (!element) return null;
  const middle = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  element.scrollIntoView({ block: "center", behavior: "instant" });
  window.wasHit = false;
  element.addEventListener("click", () => Object.assign(window, { wasHit: true }), { once: true });
  const before = middle();
  await new Promise((resolve) => setTimeout(resolve, 100));
  const { x, y } = middle();
  return x === before.x && y === before.y && element.contains(document.elementFromPoint(x, y)) && { x, y };
}

export function visitorOf(driver) {
  const texts = (path) => driver.evaluate(textsAt, path);
  const reads = (path, expected) => eventually(() => texts(path), expected, PATIENCE_MS / 3);

  async function until(what, read) {
    let result;
    const isThere = async () => {
      result = await read();
      return !!result;
    };
    await eventually(isThere, true, PATIENCE_MS).catch(async (cause) => {
      throw new Error(`found no ${what} in: ${await texts("//main")}`, { cause });
    });
    return result;
  }

  const finds = (path) => until(path, async () => (await texts(path))[0]);
  // A result that arrives between aiming and clicking can move the target.
  const click = (path) =>
    until(path, async () => {
      const point = await driver.evaluate(pointAt, path);
      if (point) await driver.click(point);
      return point && driver.evaluate(() => window.wasHit);
    });
  const press = (name) => click(buttonNamed(name));

  return {
    texts,
    reads,
    finds,
    click,
    press,
    seesTable: (rows) => reads(`${classed("grid")}//tbody//td`, rows.flat().map(String)),

    async fill(step, label, text) {
      await click(`//article[@aria-label="${step}"]//label[.="${label}"]/..//textarea`);
      await driver.evaluate(() => document.activeElement.select());
      await driver.type(text);
    },

    async openNotebook() {
      await press("Notebook");
      const ready = `${classed("notebook-toolbar")}//button[.="Restart"][not(@disabled)]`;
      assert.equal(await finds(`${ready} | //p[contains(., "could not be loaded")]`), "Restart");
    },

    /** Pastes the code into a new cell and starts it. Gives the cell's path. */
    async start(code) {
      const number = (await texts(classed("notebook-cell"))).length + 1;
      const cell = `(${classed("notebook-cell")})[${number}]`;
      await press("Code");
      await finds(cell);
      await until("editor with the keyboard", () =>
        driver.evaluate(() => document.activeElement.shadowRoot?.activeElement?.isContentEditable),
      );
      await driver.evaluate((text) => {
        const paste = new Event("paste", { bubbles: true, cancelable: true });
        paste.clipboardData = { getData: () => text };
        document.activeElement.shadowRoot.activeElement.dispatchEvent(paste);
      }, code);
      await press(`Run cell ${number}`);
      return cell;
    },

    async run(code) {
      const cell = await this.start(code);
      await finds(`${cell}${classed("cell-number")}[translate(., "[]", "") > 0]`);
      return cell;
    },
  };
}
