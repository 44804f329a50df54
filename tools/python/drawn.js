// Cases from the seeded generator in tests/conformance/generator.
import { mkdirSync } from "node:fs";
import { inRoot } from "../lib/paths.js";
import { run } from "../lib/run.js";
import { findPython } from "../lib/setup.js";

/** Draws with generate.py's options, and gives the path of the cases. */
export function drawCases(options) {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const name = given
    .flat()
    .join("-")
    .replace(/[^\w-]/g, "_");
  const path = inRoot("build/drawn", `${name}.jsonl`);
  mkdirSync(inRoot("build/drawn"), { recursive: true });
  const args = given.map(([key, value]) => `--${key}=${value}`);
  run(findPython(), [inRoot("tests/conformance/generator/generate.py"), path, ...args]);
  return path;
}
