// A round of a user's work in each tab, and what the page holds after it.
import { button, drop, eventually, field, openTab, step } from "./browser.js";
import { engineOf, pythonOf } from "./cores.js";
import { addCell, cells, finished, resultOf, textOf } from "./notebook-cells.js";
import { sample } from "./samples.js";

const VIEWS = ["Heatmap", "Histogram", "Bits", "Printed", "Table"];

/** Types ten values, each once the one before has its result. In the page, since that is many times quicker. */
const retype = (input, from) =>
  input.evaluate(async (element, from) => {
    for (let first = from; first < from + 10; first++) {
      element.value = `[${first}.5${", 1".repeat(11)}]`;
      element.dispatchEvent(new Event("input"));
      const last = [...document.querySelectorAll(".preview")].at(-1);
      while (!last.textContent.includes(`${first}.5`)) await new Promise((resolve) => setTimeout(resolve));
    }
  }, from);

const rerun = (cell) =>
  cell.evaluate(async (element) => {
    const number = element.querySelector(".cell-number");
    for (let runs = 0; runs < 15; runs++) {
      const before = number.textContent;
      element.querySelector(".cell-gutter button").click();
      while ([before, "[*]"].includes(number.textContent))
        await new Promise((resolve) => setTimeout(resolve));
    }
  });

/** 58 edits, from the first screen's document back to it. */
export async function workbenchRound(page, round) {
  await button(step(page, "x"), /^Inspect/).click();
  for (const [at, view] of VIEWS.entries()) {
    await openTab(page, view);
    await retype(field(page, "x", "value"), 1000 + 50 * round + 10 * at);
  }
  // Not with `fill`, since the browser's own undo keeps two nodes for each of the last thousand.
  await field(page, "wide", "shape").evaluate((element) => {
    element.value = "[5, 5]";
    element.dispatchEvent(new Event("input"));
  });
  await button(page, "Use [2, 6]").or(button(page, "Use [3, 4]")).first().click();
  await button(page, "Variable").click();
  await step(page, "v").locator(".preview").waitFor();
  await button(page, "Graph").click();
  await page.locator(".node").first().waitFor();
  // Playwright holds on to a file input that it has filled, so the file is dropped.
  await drop(page, "data.npy", sample("npy/float64-little-C.npy"));
  await step(page, "data").locator(".preview").waitFor();
  for (let edits = 0; edits < 3; edits++) await button(page, "Undo").click();
  await eventually(() => page.locator(".step").count(), 3);
}

/** Five edits and 18 runs, in a cell that is then removed. */
export async function notebookRound(page, round) {
  const cell = await addCell(page, "");
  for (const [code, part, words] of [
    [`tf.fill([300, 300], ${round}.5)`, ".cell-value", `${round}.5`],
    ["tf.ones([2]) + tf.ones([3])", ".error-message", "Incompatible"],
    [`v = tf.Variable(tf.zeros([100, 100])); print(${round}); v + 1`, ".cell-value", "(100, 100)"],
  ]) {
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(code);
    await page.keyboard.press("Control+Enter");
    await eventually(async () => (await textOf(cell, part)).includes(words), true);
  }
  await finished(cell);
  await rerun(cell);
  await removeLastCell(page);
}

const removeLastCell = async (page) => button(page, `Remove cell ${await cells(page).count()}`).click();

async function pageMemory(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  await session.detach();
  return { heap: usedSize, nodes, listeners: jsEventListeners };
}

const wasmBytes = (worker) => worker.evaluate(() => core.memory.buffer.byteLength);

/** The page must have its cores watched. */
export const workbenchMemory = async (page) => ({
  ...(await pageMemory(page)),
  wasm: await wasmBytes(engineOf(page)),
});

export async function notebookMemory(page) {
  const probe = `import gc; from tensorflow._wire import call; gc.collect()
held = call("core.memory"); [held["tensors"] + held["variables"], len(gc.get_objects())]`;
  const [handles, pythonObjects] = JSON.parse(await resultOf(page, probe));
  await removeLastCell(page);
  return { ...(await pageMemory(page)), wasm: await wasmBytes(pythonOf(page)), handles, pythonObjects };
}
