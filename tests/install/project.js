// A user's project, outside the checkout.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { npm } from "../../tools/lib/run.js";
import { examplesIn } from "../package/examples.js";

const [first] = examplesIn("README.md");
const withModules = examplesIn("docs/package.md").find(({ code }) => code.includes("tensorpad/codecs"));

/** The README's example, and then the one that loads the second modules. */
export const example = {
  code: first.code + withModules.code.replace('import * as tf from "tensorpad";', ""),
  output: `${first.output}\n${withModules.output}`,
};

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tensorpad-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A new project that has installed `source`, with the README's example as main.js. */
export function createProject(source, env) {
  const folder = temporaryFolder();
  const write = (name, content) => writeFileSync(join(folder, name), content);
  write("package.json", JSON.stringify({ private: true, type: "module" }));
  write("main.js", example.code);
  npm(["install", "--no-audit", "--no-fund", source], { cwd: folder, env });
  const options = { cwd: folder, encoding: "utf8", env: { ...process.env, FORCE_COLOR: "0" } };
  return { folder, write, node: (file) => execFileSync(process.execPath, [file], options).trimEnd() };
}
