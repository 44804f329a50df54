// Three engines behind one thin interface: goto, evaluate (with one argument), click (at a point), type and close.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../../../tools/lib/chromium.js";
import { findOnPath } from "../../../tools/lib/run.js";

const SIZE = { width: 1280, height: 900 };
const START_MS = 120_000;
const FIREFOX = process.env.FIREFOX_PATH ?? findOnPath("firefox") ?? findOnPath("firefox-esr");

/** Playwright and Puppeteer spell these alike. */
const overPage = (browser, page, version) => ({
  version,
  goto: (url) => page.goto(url, { timeout: START_MS }),
  evaluate: (action, argument) => page.evaluate(action, argument),
  click: ({ x, y }) => page.mouse.click(x, y),
  type: (text) => page.keyboard.type(text),
  close: () => browser.close(),
});

async function chromium() {
  // A context's `ignoreHTTPSErrors` does not reach the download of a service worker.
  const browser = await launchChromium({ args: ["--ignore-certificate-errors"] });
  return overPage(browser, await browser.newPage({ viewport: SIZE }), browser.version());
}

/** Playwright drives only its own builds of Firefox and WebKit. */
async function firefox() {
  const { launch } = await import("puppeteer-core");
  const browser = await launch({
    browser: "firefox",
    executablePath: FIREFOX,
    acceptInsecureCerts: true,
    defaultViewport: SIZE,
    timeout: START_MS,
  });
  return overPage(browser, await browser.newPage(), await browser.version());
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK speaks W3C WebDriver, and has no headless mode. */
async function webkit() {
  const port = await freePort();
  const screen = `--server-args=-screen 0 ${SIZE.width}x${SIZE.height}x24`;
  // A process group of its own, so that the display, the driver and the browser end together.
  const group = spawn("xvfb-run", ["--auto-servernum", screen, "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  await once(group, "spawn");
  function end() {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    if (group.exitCode === null) process.kill(-group.pid);
  }
  function interrupt() {
    end();
    process.exit(1);
  }
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit refused ${path}: ${value.error} ${value.message}`);
    return value;
  }

  try {
    const deadline = Date.now() + START_MS;
    while (!(await send("GET", "/status").catch(() => false))) {
      if (group.exitCode !== null || Date.now() > deadline) throw new Error("WebKitWebDriver did not start");
      await sleep(100);
    }
    const { sessionId, capabilities } = await send("POST", "/session", {
      capabilities: { alwaysMatch: { acceptInsecureCerts: true } },
    });
    const command = (name, body) => send("POST", `/session/${sessionId}/${name}`, body);
    const act = (type, actions) => command("actions", { actions: [{ type, id: type, actions }] });
    await command("window/rect", SIZE);
    return {
      version: capabilities.browserVersion,
      goto: (url) => command("url", { url }),
      evaluate: (action, argument) =>
        command("execute/sync", { script: `return (${action})(arguments[0])`, args: [argument ?? null] }),
      click: ({ x, y }) =>
        act("pointer", [
          { type: "pointerMove", x, y },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ]),
      async type(text) {
        const [element] = Object.values(await send("GET", `/session/${sessionId}/element/active`));
        await command(`element/${element}/value`, { text });
      },
      close: () => send("DELETE", `/session/${sessionId}`).finally(end),
    };
  } catch (error) {
    end();
    throw error;
  }
}

/** Under CI a missing browser is a failure. */
const unless = (isInstalled, reason) => !isInstalled && !process.env.CI && reason;

export const ENGINES = [
  { name: "Chromium", launch: chromium, skip: false },
  { name: "Firefox", launch: firefox, skip: unless(FIREFOX, "Firefox is not installed") },
  {
    name: "WebKit",
    launch: webkit,
    skip: unless(
      findOnPath("WebKitWebDriver") && findOnPath("xvfb-run"),
      "WebKitWebDriver or xvfb-run is not installed",
    ),
  },
];
