// Runs each declaration's example as editors show it to a JavaScript programmer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MODULES, wasmOf } from "../../tools/build/modules.js";
import { inJavaScript, withChecks } from "../../tools/generate/examples.js";
import { isInJavaScript } from "../../tools/generate/names.js";
import { inRoot } from "../../tools/lib/paths.js";

const TOLERANCE = 1e-3;

const table = JSON.parse(readFileSync(inRoot("build/api.json"), "utf8"));

async function load(copy) {
  const tf = await import(`../../dist/index.js?${copy}`);
  await tf.ready(Object.fromEntries(MODULES.map((name) => [name, readFileSync(inRoot(wasmOf(name)))])));
  return tf;
}

function plain(value) {
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object" || value === null) return value;
  if (value.toArray) return plain(value.toArray());
  return value.asList ? value.dims : Object.values(value).map(plain);
}

function agree(actual, claimed) {
  if (Array.isArray(claimed))
    return actual?.length === claimed.length && claimed.every((item, at) => agree(actual[at], item));
  if (typeof claimed !== "number" || typeof actual !== "number") return actual === claimed;
  return actual === claimed || Math.abs(actual - claimed) <= TOLERANCE * Math.max(1, Math.abs(claimed));
}

function check(actual, claimed) {
  if (agree(plain(actual), plain(claimed))) return;
  throw new Error(`it gives ${JSON.stringify(plain(actual))} and claims ${JSON.stringify(claimed)}`);
}

test("every example gives what it claims, and a false claim fails", async () => {
  const shared = await load("shared");
  const falseClaim = { name: "false", example: "tf.add([1.0], [2.0])  # [3.01]" };
  const failures = [];
  for (const { name, example } of [...table.filter(isInJavaScript), falseClaim]) {
    // A program cannot return to eager mode.
    const tf = example.includes("disable_") ? await load(name) : shared;
    try {
      new Function("tf", "check", inJavaScript(withChecks(example)))(tf, check);
    } catch (error) {
      failures.push(`${name}: ${error.message}`);
    }
  }
  assert.deepEqual(failures, ["false: it gives [3] and claims [3.01]"]);
});

test("a block, a keyword, a dtype and a claim are spelled as JavaScript spells them", () => {
  const example = `w = tf.Variable(3, dtype=tf.float64)
with tf.GradientTape() as tape:
    y = tf.reduce_sum(w, keepdims=False)
tape.gradient(y, [w, w])  # [1.0, None]`;
  assert.equal(
    inJavaScript(example),
    `const w = new tf.Variable(3, { dtype: "float64" });
const tape = new tf.GradientTape();
const y = tape.record(() => tf.reduceSum(w, { keepdims: false }));
tape.gradient(y, [w, w]); // [1.0, null]`,
  );
});
