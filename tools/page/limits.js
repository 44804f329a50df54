// Writes www/tensors/limits.ts from the built core: `node --import tsx tools/page/limits.js`.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { call, instantiate } from "../../js/wire/index.ts";
import { CORE_WASM } from "../build/core.js";
import { inRoot } from "../lib/paths.js";

export const LIMITS_FILE = inRoot("www/tensors/limits.ts");

export function limitsSource() {
  const { max_rank, integer_ranges } = call("core.limits");
  return [
    "// The core's limits, for the page's threads that have no core. tools/page/limits.js writes this file.",
    `export const MAX_RANK = ${max_rank};`,
    "",
    "export const INTEGER_RANGES: Record<string, [min: bigint, max: bigint]> = {",
    ...Object.entries(integer_ranges).map(([dtype, [min, max]]) => `  ${dtype}: [${min}n, ${max}n],`),
    "};",
    "",
  ].join("\n");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await instantiate(readFileSync(inRoot(CORE_WASM)));
  writeFileSync(LIMITS_FILE, limitsSource());
}
