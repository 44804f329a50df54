// npm run bench:python. docs/notebook.md describes the method.
import { cpus } from "node:os";
import { build } from "../tools/build/index.js";
import { launchChromium } from "../tools/lib/chromium.js";
import { main } from "../tools/lib/run.js";
import { serveSite } from "../tools/page/serve.js";

const ROUNDS = 21;
const START_MS = 180_000;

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

async function measure(page) {
  const start = performance.now();
  await page.getByRole("tab", { name: "Notebook" }).click();
  await page.locator("button:enabled", { hasText: "Restart" }).waitFor({ timeout: START_MS });
  const startSeconds = (performance.now() - start) / 1000;

  const small = await addCell(page, SMALL_CELL);
  const answers = [];
  for (let round = 0; round < ROUNDS; round++) answers.push(await small.evaluate(timeToAnswer));
  const ops = await addCell(page, SMALL_OPS);
  await ops.evaluate(timeToAnswer);
  return [
    "| what | median | fastest |\n|---|---|---|",
    `| Python's start, once | ${startSeconds.toFixed(1)} s | |`,
    `| a small cell | ${answers.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(1)} ms | ${answers[0].toFixed(1)} ms |`,
    await ops.locator(".cell-output").textContent(),
  ].join("\n");
}

await main(async () => {
  await build();
  const [browser, site] = await Promise.all([launchChromium(), serveSite()]);
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    console.log(`${cpus()[0].model.trim()}, ${cpus().length} cores, Chromium ${browser.version()}\n`);
    console.log(await measure(page));
  } finally {
    await browser.close();
    site.close();
  }
});
