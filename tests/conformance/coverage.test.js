import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRoot } from "../../tools/lib/paths.js";
import { allRecordings } from "../../tools/python/replay.js";
import { readLines } from "../../tools/python/run-cases.js";

const table = JSON.parse(readFileSync(inRoot("build/api.json"), "utf8"));
const source = allRecordings()
  .flatMap(readLines)
  .flatMap(({ cells }) => cells)
  .join("\n");
const used = new Set(source.match(/\w+(\.\w+)+|(?<=[)\]])(\.\w+)+/g).flatMap(endingsOf));

/** `tf.math.add` holds `tf.math.add` and `math.add`, and each member: `.math` and `.add`. */
function endingsOf(path) {
  const parts = path.split(".");
  const runs = parts.flatMap((_, start) => parts.map((_, end) => parts.slice(start, end + 1).join(".")));
  return [...runs, ...parts.slice(1).map((part) => `.${part}`)];
}

/** What the cases call these namespaces for short. */
const ABBREVIATIONS = { "compat.v1.": "v1.", "raw_ops.": "ops.", "math.": "m." };

const abbreviationsOf = (path) =>
  Object.entries(ABBREVIATIONS)
    .filter(([namespace]) => path.startsWith(namespace))
    .map(([namespace, short]) => path.replace(namespace, short));

/** Python calls an initializer itself, so this method's name appears in no program. */
const CALLED_DIRECTLY = { "Initializer.call": /_initializer\([^)]*\)\(/ };

function hasCase({ name, aliases, form }) {
  if (name in CALLED_DIRECTLY) return CALLED_DIRECTLY[name].test(source);
  return [name, ...aliases].some((path) => {
    if (form !== "function" && form !== "constructor") return used.has(path.slice(path.lastIndexOf(".")));
    return [`tf.${path}`, ...abbreviationsOf(path)].some((spelling) => used.has(spelling));
  });
}

test("every name of the API table has a recorded case", () => {
  const missing = table.filter((entry) => entry.form !== "internal" && !hasCase(entry));
  assert.deepEqual(
    missing.map(({ name }) => name),
    [],
  );
});

test("a name that no case uses is noticed", () => {
  assert.equal(hasCase({ name: "math.unheard_of", aliases: ["unheard_of"], form: "function" }), false);
  assert.equal(hasCase({ name: "Variable.unheard_of", aliases: [], form: "method" }), false);
});
