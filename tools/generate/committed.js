// The generated files that are committed. Building never changes them; `npm run reference` does.
import { readFileSync } from "node:fs";
import { build } from "../build/index.js";
import { write } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { Failure } from "../lib/run.js";
import { referencePage } from "./reference.js";
import { apiSnapshot } from "./snapshot.js";

async function freshFiles() {
  await build("package");
  const table = JSON.parse(readFileSync(inRoot("build/api.json"), "utf8"));
  return [
    ["docs/reference.md", referencePage(table)],
    ["tests/package/api.txt", await apiSnapshot(table)],
  ];
}

export async function updateCommittedFiles() {
  for (const [path, content] of await freshFiles()) write(path, content);
}

export async function checkCommittedFiles() {
  for (const [path, content] of await freshFiles()) {
    if (readFileSync(inRoot(path), "utf8") === content) continue;
    throw new Failure(`${path} is out of date. Run \`npm run reference\`, and review what changes.`);
  }
}
