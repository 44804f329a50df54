// generator/properties.py has the checks. Each raises an error, or says whether its program could be checked.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawCases } from "../../tools/python/drawn.js";
import { prepare, readLines, runCases } from "../../tools/python/run-cases.js";

const seed = process.env.TENSORPAD_SEED ?? "0";
const PROGRAMS = 1200;

await prepare();

/** Runs a property's programs and then `extra` cells, and gives each cell with its result. */
async function check(property, ...extra) {
  const cases = readLines(drawCases({ property, seed, cells: PROGRAMS }));
  cases.at(-1).cells.push(...extra);
  const results = await runCases(cases);
  return cases.flatMap(({ cells }, row) => cells.map((cell, at) => ({ cell, ...results[row].results[at] })));
}

/** The last cell is a planted fault, which the property must catch. */
function assertHolds(context, cells, leastChecked) {
  assert.equal(cells.pop().error?.type, "AssertionError");
  const failures = cells.filter(({ error }) => error);
  assert.deepEqual(
    failures.map(({ cell, error }) => `${cell}\n${error.type}: ${error.message}`),
    [],
  );
  const checked = cells.filter(({ value }) => value === "'checked'").length;
  assert.ok(checked >= leastChecked, `only ${checked} programs could be checked`);
  context.diagnostic(`${checked} of ${PROGRAMS} programs checked`);
}

test("a graph gives what eager mode gives, in a shape that fits the inferred one", async (context) => {
  const planted = "agreement(lambda a: a + tf.executing_eagerly() * 1, ('int32', [], [1], None))";
  assertHolds(context, await check("agreement", planted), 0.7 * PROGRAMS);
});

test("gradients agree with finite differences", async (context) => {
  const planted = "slope(lambda a: a * tf.stop_gradient(a), ('float64', [], [1.5]))";
  assertHolds(context, await check("slope", planted), 0.5 * PROGRAMS);
});
