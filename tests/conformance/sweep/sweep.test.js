// Every public callable of the Python module, given wrong and extreme arguments, gives a result or a typed
// error. docs/conformance.md lists the settings.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { prepare, runCases } from "../../../tools/python/run-cases.js";

const { SWEEP_SEED = 1, SWEEP_CALLS = 1500, SWEEP_ONLY = "", SWEEP_PATIENCE = 60 } = process.env;
/** A crash loses the rest of its case. */
const CALLS_IN_A_CASE = 50;

const sources = ["values", "arguments", "targets", "calls"].map((name) => [
  name,
  readFileSync(new URL(`${name}.py`, import.meta.url), "utf8"),
]);
const PRELUDE = `import pathlib, sys
if "sweep" not in sys.modules:
    pathlib.Path("/sweep").mkdir()
    for name, source in ${JSON.stringify(sources)}:
        pathlib.Path(f"/sweep/{name}.py").write_text(source, encoding="utf-8")
    sys.path.append("/")
from sweep.calls import *
count_targets(${JSON.stringify(SWEEP_ONLY)})`;

/** A call is drawn in a cell of its own, so that it can be named if it hangs. */
function caseOf(id) {
  const numbers = Array.from({ length: CALLS_IN_A_CASE }, (_, at) => id * CALLS_IN_A_CASE + at);
  const draw = (number) => `drawn = draw_call(${SWEEP_SEED}, ${number}); print("%s: %s(%s)" % drawn)`;
  return { id, cells: [PRELUDE, ...numbers.flatMap((number) => [draw(number), "check(*drawn)"])] };
}

const PLANTED = {
  "an error that nobody meant": "lambda: {}[0]",
  "a changed variable": "lambda v=variable(1): (v.assign(2), fail())",
  "an open block": "lambda block=tf.Graph().as_default(): (block.__enter__(), fail())",
  "a kept tensor": "lambda: vars(sys).update(kept=tf.ones([2]))",
};
const plantedCells = Object.values(PLANTED).map((source) => `check("eager", ${JSON.stringify(source)}, "")`);

await prepare();
const cases = Array.from({ length: Math.ceil(SWEEP_CALLS / CALLS_IN_A_CASE) }, (_, id) => caseOf(id));
cases.push({ id: "planted", cells: [PRELUDE, ...plantedCells] });
const rows = (await runCases(cases, Number(SWEEP_PATIENCE))).map(({ results }) => results);
const [prelude, ...planted] = rows.pop();

test("the check notices each planted fault", () => {
  assert.equal(prelude.error, null);
  for (const [at, name] of Object.keys(PLANTED).entries())
    assert.equal(planted[at].error?.type, "Fault", name);
});

test("no call traps, hangs, leaks or changes the state when it fails", (context) => {
  const calls = rows.flatMap((results) =>
    results.flatMap(({ stdout }, at) => (at % 2 && stdout ? [{ source: stdout, ...results[at + 1] }] : [])),
  );
  const count = (outcome) => calls.filter(({ value }) => value === `'${outcome}'`).length;
  const [results, errors, targets] = [count("result"), count("error"), Number(prelude.value)];
  context.diagnostic(`${results} results and ${errors} errors from ${targets} callables`);
  const faults = calls.filter(({ error }) => error);
  if (faults.length > 0) {
    assert.fail(faults.map(({ source, error }) => `${source}${error.type}: ${error.message}`).join("\n\n"));
  }
  assert.ok(calls.length >= Math.max(SWEEP_CALLS, targets), `only ${calls.length} calls were drawn`);
  assert.ok(results + errors > 0.8 * calls.length, "too few calls had arguments that could be made");
});
