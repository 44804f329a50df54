// npm run bench:page
// Times the page in headless Chromium: an edit among 50 steps, and opening and scrolling 10 million elements.
import { build } from "../tools/build/index.js";
import { launchChromium } from "../tools/lib/chromium.js";
import { fragmentOf } from "../tools/page/link.js";
import { serveSite } from "../tools/page/serve.js";

const EDITS = 30;
const OPENINGS = 7;
const FRAMES = 240;

const constant = (value) => ({ name: "s0", op: "constant", args: { value } });
/** Each step uses the one before, so an edit of the first reruns them all. */
const link = (at) =>
  [
    { op: "add", args: { x: `s${at}`, y: "1.0" } },
    { op: "transpose", args: { a: `s${at}` } },
    { op: "cast", args: { x: `s${at}`, dtype: at % 2 ? "float32" : "float64" } },
  ][at % 3];
const CHAIN = [
  constant("[[0.0, 1.0], [2.0, 3.0]]"),
  ...Array.from({ length: 49 }, (_, at) => ({ name: `s${at + 1}`, ...link(at) })),
];

/** In the page: milliseconds from typing each text until a frame with a change in `selector` is drawn. */
async function timeEdits([texts, selector]) {
  const field = document.querySelector("textarea");
  const shown = () => [...document.querySelectorAll(selector)].at(-1)?.textContent;
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const times = [];
  for (const text of texts) {
    await new Promise((resolve) => setTimeout(resolve, 200));
    const [before, start] = [shown(), performance.now()];
    await new Promise((resolve) => {
      const observer = new MutationObserver(
        () => shown() && shown() !== before && resolve(observer.disconnect()),
      );
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      field.value = text;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
    await frame();
    times.push(performance.now() - start);
  }
  return times;
}

/** In the page: scrolls a little in every frame, and counts the frames whose cells were all filled. */
async function scroll(frames) {
  const scroller = document.querySelector(".grid-scroller");
  const start = await new Promise(requestAnimationFrame);
  let [now, filled] = [start, 0];
  for (let frame = 0; frame < frames; frame++) {
    scroller.scrollBy(20, 100);
    now = await new Promise(requestAnimationFrame);
    filled += [...scroller.querySelectorAll(".value")].every((cell) => cell.textContent);
  }
  return { rate: (1000 * frames) / (now - start), filled, heap: performance.memory.usedJSHeapSize };
}

/** Also prints the main thread's processor time for each repeat, which a busy machine hardly changes. */
async function metered(page, repeats, action) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = await spent();
  await action();
  console.log(
    `  main thread: ${((1000 * ((await spent()) - before)) / repeats).toFixed(1)} ms of processor time each`,
  );
}

function report(what, times, target) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)].map((time) => time.toFixed(0));
  console.log(`${what}: median ${median} ms, slowest ${worst} ms of ${times.length} (target ${target} ms)`);
}

await build();
const [site, browser] = await Promise.all([
  serveSite(),
  launchChromium({ args: ["--enable-precise-memory-info"] }),
]);
async function open(steps) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
  await page.goto(site.url + fragmentOf({ steps }));
  await page.waitForFunction(() => window.tf && document.querySelector(".value")?.textContent);
  return page;
}

try {
  const chain = await open(CHAIN);
  const values = Array.from({ length: EDITS }, (_, edit) => `[[${edit + 1}.0, 1.0], [2.0, 3.0]]`);
  await metered(chain, EDITS, async () =>
    report("an edit that changes all of 50 steps", await chain.evaluate(timeEdits, [values, ".preview"]), 50),
  );
  await chain.close();

  const large = await open([{ name: "x", op: "random.uniform", args: { shape: "[2, 2]" } }]);
  const shapes = Array.from({ length: OPENINGS }, (_, at) => (at % 2 ? "[5000, 2000]" : "[10000, 1000]"));
  report(
    "making and showing 10 million random floats",
    await large.evaluate(timeEdits, [shapes, ".value"]),
    300,
  );
  await metered(large, FRAMES, async () => {
    const { rate, filled, heap } = await large.evaluate(scroll, FRAMES);
    console.log(
      `scrolling them: ${rate.toFixed(1)} frames a second (target 60), ${filled} of ${FRAMES} with every cell filled`,
    );
    console.log(
      `  the page's JavaScript heap: ${(heap / 1e6).toFixed(1)} MB, beside 40 MB of values in the worker's core`,
    );
  });
} finally {
  await browser.close();
  site.close();
}
