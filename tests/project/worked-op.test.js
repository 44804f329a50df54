import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRoot } from "../../tools/lib/paths.js";

const textOf = (path) => readFileSync(inRoot(path), "utf8");

test("the op that the manual works through is the one in the source", () => {
  const blocks = [...textOf("docs/adding-an-op.md").matchAll(/^(`{3,})rust\n(.*?)^\1$/gms)];
  const source = textOf("src/families/math/activations.rs");
  assert.equal(blocks.length, 4);
  for (const [, , code] of blocks) assert.ok(source.includes(code), code);
});
