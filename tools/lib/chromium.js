import { existsSync } from "node:fs";
import { Failure, findOnPath } from "./run.js";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const INSTALLED = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe",
];

function findChromium() {
  const path =
    process.env.CHROME_PATH ?? COMMANDS.map(findOnPath).find(Boolean) ?? INSTALLED.find(existsSync);
  if (!path) throw new Failure("found neither Chrome nor Chromium. Install one, or set CHROME_PATH.");
  return path;
}

/** A headless Playwright browser, which the caller closes. The options are Playwright's. */
export async function launchChromium(options = {}) {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: findChromium(), ...options });
}
