import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRoot } from "../../tools/lib/paths.js";
import { decodeLink } from "../../www/document/link.ts";
import { examplesIn } from "../package/examples.js";
import { numbersOf, run, runBundle } from "./helpers/engine.js";

test("the format's example document runs, from a link that the format's example code makes", async () => {
  const [[document], [script]] = ["json", "js"].map((language) =>
    examplesIn("docs/document-format.md", language),
  );
  const module = `data:text/javascript,${encodeURIComponent(`${script.code}export { fragmentOf };`)}`;
  const { fragmentOf } = await import(module);
  const bundle = await decodeLink(fragmentOf(JSON.parse(document.code)).replace("#doc=", ""));
  assert.deepEqual(numbersOf(runBundle(bundle).at(-1)), [0.5, 1, 1.5, 2]);
});

const manual = readFileSync(inRoot("docs/workbench.md"), "utf8");

const EARLIER = [
  ["x", "constant", { value: "[1, 2]" }],
  ["y", "constant", { value: "[3, 4]" }],
  ["p", "compat.v1.placeholder", { dtype: "int32" }],
  ["top", "math.top_k", { input: "x" }],
  ["parts", "unstack", { value: "x" }],
  ["v", "Variable", { initial_value: "1" }],
];

/** The step that takes an example, where that is not `identity`. */
const STEPS = {
  None: (shape) => ["compat.v1.placeholder", { dtype: "int32", shape }],
  "[?, 3]": (shape) => ["compat.v1.placeholder", { dtype: "int32", shape }],
  "{p: [1, 2]}": (feed_dict) => ["Session.run", { fetches: "p", feed_dict }],
};

test("each of the manual's examples of a typed value is read", () => {
  const [, table] = manual.match(/\| typed \| means \|\n(.*?)\n\n/s);
  const examples = table.split("\n").flatMap((row) => row.split("|")[1].match(/`.*?`/g) ?? []);
  assert.ok(examples.length > 10);
  const refused = examples
    .map((example) => example.slice(1, -1))
    .filter((text) => {
      const step = STEPS[text]?.(text) ?? ["identity", { input: text }];
      return !run([...EARLIER, ["example", ...step]], "graph").at(-1).ran;
    });
  assert.deepEqual(refused, []);
});
