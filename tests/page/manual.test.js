// The examples in docs/page.md, as typed there.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRoot } from "../../tools/lib/paths.js";
import { run } from "./helpers/engine.js";

const manual = readFileSync(inRoot("docs/page.md"), "utf8");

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

test("each example of a typed value is read", () => {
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
