// npm run bench:python. docs/notebook.md describes the method.
import { cpus } from "node:os";
import { build } from "../tools/build/index.js";
import { launchChromium } from "../tools/lib/chromium.js";
import { main } from "../tools/lib/run.js";
import { fragmentOf } from "../tools/page/link.js";
import { serveSite } from "../tools/page/serve.js";

const ROUNDS = 21;
const LATER_VISITS = 5;

const SMALL_CELL = "tf.reshape(tf.range(6), [2, 3]) * 2";
const SMALL_OPS = `import statistics, timeit
x, v, a = tf.ones([2, 2]), tf.Variable(tf.ones([2, 2])), np.ones([2, 2], np.float32)
f = tf.function(lambda x: x + x)
for op in ("x + x", "x * 2.0", "tf.matmul(x, x)", "tf.reshape(x, [4])", "tf.reduce_sum(x)", "v.assign_add(x)",
           "x.numpy()", "f(x)", "a + a"):
    batches = timeit.repeat(op, number=50, repeat=401, globals=globals())
    print(f"| \`{op}\` | {statistics.median(batches) / 50 * 1e6:.0f} µs | {min(batches) / 50 * 1e6:.0f} µs |")`;

async function addCell(page, code) {
  await page.getByRole("button", { name: "Code", exact: true }).click();
  const cell = page.locator(".notebook-cell").last();
  await cell.locator(".cm-focused").waitFor();
  await page.keyboard.insertText(code);
  return cell;
}

/** Runs in the page: the milliseconds from a click on Run until the cell shows its new number and result. */
function timeToAnswer(cell) {
  const number = cell.querySelector(".cell-number");
  const before = number.textContent;
  const start = performance.now();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (number.textContent === before || !/\d/.test(number.textContent)) return;
      observer.disconnect();
      resolve(performance.now() - start);
    });
    observer.observe(cell, { subtree: true, childList: true, characterData: true });
    cell.querySelector("button").click();
  });
}

/** Opens the site on an empty document. Gives the milliseconds from a click on Notebook until Python is ready. */
async function visit(page, url) {
  await page.goto("about:blank");
  await page.goto(`${url}${fragmentOf({})}&tab=Workbench`);
  const tab = page.getByRole("tab", { name: "Notebook" });
  await tab.waitFor();
  return tab.evaluate(timeToStart);
}

/** Runs in the page, since Playwright looks for a change only every half second. */
function timeToStart(tab) {
  const start = performance.now();
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      const buttons = [...document.querySelectorAll(".notebook-toolbar button:enabled")];
      if (document.body.textContent.includes("could not be loaded"))
        reject(new Error("Python did not start"));
      if (!buttons.some(({ textContent }) => textContent === "Restart")) return;
      observer.disconnect();
      resolve(performance.now() - start);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    tab.click();
  });
}

const timeOfKeras = async (page) => (await addCell(page, "import keras")).evaluate(timeToAnswer);

function row(what, times, write) {
  const sorted = times.toSorted((a, b) => a - b);
  return `| ${what} | ${write(sorted[times.length >> 1])} | ${times.length > 1 ? write(sorted[0]) : ""} |`;
}

const inSeconds = (time) => `${(time / 1000).toFixed(2)} s`;

async function measure(page, url) {
  const first = await visit(page, url);
  const small = await addCell(page, SMALL_CELL);
  const answers = [];
  for (let round = 0; round < ROUNDS; round++) answers.push(await small.evaluate(timeToAnswer));
  const ops = await addCell(page, SMALL_OPS);
  await ops.evaluate(timeToAnswer);
  const opRows = await ops.locator(".cell-output").textContent();
  await timeOfKeras(page);

  const [starts, imports] = [[], []];
  for (let round = 0; round < LATER_VISITS; round++) {
    starts.push(await visit(page, url));
    imports.push(await timeOfKeras(page));
  }
  return [
    "| what | median | fastest |\n|---|---|---|",
    row("Python's start on a first visit, once", [first], inSeconds),
    row("Python's start on a later visit", starts, inSeconds),
    row("`import keras` on a later visit", imports, inSeconds),
    row("A small cell", answers, (time) => `${time.toFixed(1)} ms`),
    opRows,
  ].join("\n");
}

await main(async () => {
  await build();
  const [browser, site] = await Promise.all([launchChromium(), serveSite()]);
  try {
    const page = await browser.newPage();
    console.log(`${cpus()[0].model.trim()}, ${cpus().length} cores, Chromium ${browser.version()}\n`);
    console.log(await measure(page, site.url));
  } finally {
    await browser.close();
    site.close();
  }
});
