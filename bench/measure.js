// Drives Chromium: cold starts, then the rows, then the check at ten times the size.
import { launchChromium } from "../tools/lib/chromium.js";
import { Failure, say } from "../tools/lib/run.js";
import { adapterOf, contestantsOf, LIBRARIES, PRODUCT } from "./contestants.js";
import { groups, SCALES, scaled } from "./rows/index.js";
import { serve } from "./serve.js";

const WARM_MS = 150;
const COLD_ROUNDS = 5;
/** After three rounds, a contestant that has spent this long on a row sits out the rest. */
const SLOW_ROW_MS = 500;
const QUIET_BROWSER = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

const statistics = (samples) => ({
  min: Math.min(...samples),
  median: samples.toSorted((a, b) => a - b)[samples.length >> 1],
});

export async function measure(options) {
  const server = await serve(options);
  let browser;
  try {
    browser = await launchChromium({ args: QUIET_BROWSER });
    const stage = { ...options, server, browser };
    return {
      browser: browser.version(),
      startup: await measureStartup(stage),
      core: await measureGroup(stage, "core"),
      general: await measureGroup(stage, "general"),
      networks: await measureGroup(stage, "networks"),
      classifiers: await measureGroup(stage, "classifiers"),
      scaling: await measureScaling(stage),
    };
  } finally {
    await browser?.close();
    server.close();
  }
}

/**
 * A fresh tab, with its own process, heap and JIT state. By default it has a window to itself, because
 * Chromium lowers the priority of every tab but the front one.
 */
async function open({ server, browser, isolated, watchesMemory }, name, group, window = browser) {
  const page = await window.newPage();
  page.on("console", (message) => {
    if (["warning", "error"].includes(message.type())) say(`${name}: ${message.text()}`);
  });
  await page.goto(server.url);
  if ((await page.evaluate("crossOriginIsolated")) !== isolated)
    throw new Failure("unexpected isolation state");
  const module = await page.evaluateHandle('import("/page.js")');
  const call = (name, ...args) =>
    module.evaluate((module, [name, args]) => module[name](...args), [name, args]);
  if (watchesMemory) await call("watchMemory");
  server.forgetDownloads();
  return { call, coldMs: await call("load", adapterOf(name, group)), close: () => page.close() };
}

async function measureStartup(stage) {
  const window = await stage.browser.newContext();
  // This keeps the window open, since opening one would disturb the cold starts.
  await window.newPage();
  const startup = Object.fromEntries(LIBRARIES.map((name) => [name, { samples: [] }]));
  for (let round = 0; round < Math.min(COLD_ROUNDS, stage.rounds); round++) {
    for (const name of LIBRARIES) {
      const tab = await open(stage, name, "core", window);
      if (round === 0) {
        const [js, wasm] = [".js", ".wasm"].map(stage.server.downloaded);
        Object.assign(startup[name], { js, wasm, info: await tab.call("info") });
      }
      startup[name].samples.push(tab.coldMs);
      await tab.close();
    }
  }
  await window.close();
  for (const cell of Object.values(startup)) Object.assign(cell, statistics(cell.samples));
  return startup;
}

async function measureGroup(stage, group) {
  const rows = Object.keys(groups[group]).filter((row) => stage.rows.test(row));
  const results = {};
  if (rows.length === 0) return results;
  const tabs = {};
  for (const name of contestantsOf(stage)[group]) tabs[name] = await open(stage, name, group);
  for (const row of rows) results[row] = await measureRow(stage, tabs, row);
  for (const tab of Object.values(tabs)) await tab.close();
  return results;
}

/** The contestants take turns, and a different one starts each round. */
async function measureRow({ rounds, batchMs }, tabs, row, size) {
  say(`${(performance.now() / 1000).toFixed(0)} s: ${row}`);
  const failed = (error) => ({ status: "ERROR", why: error.message.split("\n")[0] });
  const cells = {};
  for (const [name, tab] of Object.entries(tabs)) {
    cells[name] = { samples: [], ...(await tab.call("prepare", row, size).catch(failed)) };
    if (!cells[name].status) await tab.call("time", WARM_MS);
  }
  const live = Object.keys(tabs).filter((name) => !cells[name].status);
  for (let round = 0; round < rounds; round++) {
    for (const turn of live.keys()) {
      const name = live[(turn + round) % live.length];
      const { samples } = cells[name];
      const isSlow = round >= 3 && samples.length * statistics(samples).min > SLOW_ROW_MS;
      if (!isSlow) samples.push(await tabs[name].call("time", batchMs));
    }
  }
  for (const name of live) Object.assign(cells[name], statistics(cells[name].samples));
  return cells;
}

/** Wasm memory never shrinks, so each size gets a fresh tab, and the memory's growth there is its peak. */
async function measureScaling(stage) {
  const results = {};
  const copy = await open(stage, "copy", "general");
  for (const row of Object.keys(scaled).filter((row) => stage.rows.test(row))) {
    results[row] = [];
    for (const size of SCALES) {
      const tab = await open({ ...stage, watchesMemory: true }, PRODUCT, "general");
      const before = await tab.call("memoryBytes");
      const cells = await measureRow(stage, { [PRODUCT]: tab, copy }, row, size);
      const bytes = (await tab.call("memoryBytes")) - before;
      results[row].push({ ...cells[PRODUCT], size, bytes, copyMin: cells.copy.min });
      await tab.close();
    }
  }
  return results;
}
