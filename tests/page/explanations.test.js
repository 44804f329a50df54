// The notes and the early results that the engine gives.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { LIMITS_FILE, limitsSource } from "../../tools/page/limits.js";
import { newDocument } from "../../www/document/format.ts";
import { catalogOf } from "../../www/engine/catalog.ts";
import { runSteps } from "../../www/engine/runner.ts";
import { engine, entries, numbersOf, run, runBundle, tensorOf } from "./helpers/engine.js";

const x = ["x", "constant", { value: "2.0" }];
const variable = (more) => ["x", "Variable", { initial_value: "2.0", ...more }];
const tape = (args = {}) => ["t", "GradientTape", args];
const watch = ["", "GradientTape.watch", { self: "t", tensor: "x" }];
const of = (name, op, input = "x") => [name, op, { x: input }];
const gradient = (sources = "x") => ["g", "GradientTape.gradient", { self: "t", target: "y", sources }];
const notesOf = (result) => result.notes.map(({ text }) => text).join(" ");
const documentOf = (steps, mode) =>
  newDocument({ mode, steps: steps.map(([name, op, args]) => ({ name, op, args })) });

test("a gradient of None is given its one cause", () => {
  const other = ["z", "Variable", { initial_value: "1.0" }];
  for (const [cause, steps, mode] of [
    [/did not watch it\. Add/, [x, tape(), of("y", "square"), gradient()]],
    [
      /did not watch it\. Add/,
      [variable(), tape({ watch_accessed_variables: "False" }), of("y", "square"), gradient()],
    ],
    [/not trainable/, [variable({ trainable: "False" }), tape(), of("y", "square"), gradient()]],
    [/it is int32/, [variable({ initial_value: "2" }), tape(), of("y", "square"), gradient()]],
    [/`y` was computed outside/, [variable(), of("y", "square"), tape(), gradient()]],
    [
      /`y` was computed outside/,
      [x, tape(), watch, ["", "end", {}], ["y", "add", { x: "x", y: "x" }], gradient()],
    ],
    [/only after `y` had used it/, [x, tape(), of("y", "square"), watch, gradient()]],
    [
      /through `f`, and its op `Floor`/,
      [variable(), tape(), of("f", "floor"), of("y", "square", "f"), gradient()],
    ],
    [
      /through `n`, and no gradient flows through int32/,
      [
        variable(),
        tape(),
        ["n", "cast", { x: "x", dtype: "int32" }],
        ["y", "cast", { x: "n", dtype: "float32" }],
        gradient(),
      ],
    ],
    [
      /`assign` stores the value/,
      [
        variable(),
        other,
        tape(),
        ["", "Variable.assign", { self: "z", value: "x" }],
        of("y", "square", "z"),
        gradient(),
      ],
    ],
    [
      /for `z`: the target was not computed from it\.$/,
      [variable(), other, tape(), of("y", "square"), gradient("{'a': x, 'b': [z]}")],
    ],
    [/for `z`: the target was not/, [variable(), other, tape(), of("y", "square"), gradient("{'b': z}")]],
    [/its op `Floor`/, [x, of("y", "floor"), ["g", "gradients", { ys: "y", xs: "[x]" }]], "graph"],
    [
      /`s`, which is in `stop_gradients`/,
      [
        x,
        of("s", "square"),
        of("y", "square", "s"),
        ["g", "gradients", { ys: "y", xs: "x", stop_gradients: "s" }],
      ],
      "graph",
    ],
  ]) {
    const doc = documentOf(steps, mode);
    assert.match(notesOf(runBundle({ doc }).at(-1)), cause);
    // The second run keeps the steps that depend on no state.
    assert.match(notesOf(runBundle({ doc }).at(-1)), cause);
  }
});

test("a note on a gradient comes exactly when it is None, and names the first step in the way", () => {
  const STOPS = ["floor", "stop_gradient", "zeros_like"];
  const ops = fc.array(fc.constantFrom("square", "tanh", "negative", "exp", ...STOPS), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(ops, fc.nat(4), (chain, outside) => {
    const names = ["x", ...chain.map((_, at) => (at === chain.length - 1 ? "y" : `s${at}`))];
    const steps = chain.map((op, at) => [names[at + 1], op, { [/_/.test(op) ? "input" : "x"]: names[at] }]);
    const result = run([variable(), tape(), ...steps.toSpliced(outside, 0, ["", "end", {}]), gradient()]).at(
      -1,
    );
    const blocked = chain.findIndex((op, at) => STOPS.includes(op) || at >= outside);
    assert.equal(!!result.outputs[0].subject, blocked < 0);
    if (blocked < 0) assert.deepEqual(result.notes, []);
    else if (!chain.includes("zeros_like"))
      assert.match(notesOf(result), new RegExp(`\`${names[blocked + 1]}\``));
    else assert.match(notesOf(result), /None for `x`/);
  });
  fc.assert(property, { seed: 11, numRuns: 100 });
});

test("Changes names what each kind of cast did to each whole number", () => {
  const RANGES = { uint8: [0, 255], int8: [-128, 127], int16: [-32768, 32767] };
  const values = fc.array(fc.oneof(fc.integer({ min: -600, max: 600 }), fc.integer()), { minLength: 1 });
  const casts = fc.constantFrom(["cast", "x", "wrapped"], ["saturate_cast", "value", "clamped"]);
  const property = fc.property(
    values,
    fc.constantFrom(...Object.keys(RANGES)),
    casts,
    (numbers, dtype, cast) => {
      const [op, parameter, change] = cast;
      const [before, after] = run([
        ["x", "constant", { value: `[${numbers}]` }],
        ["y", op, { [parameter]: "x", dtype }],
      ]);
      const { first } = engine.castChanges(
        tensorOf(before),
        tensorOf(after),
        after.outputs[0].subject.castFrom.by,
      );
      const made = numbersOf(after);
      assert.deepEqual(
        first.map((cell) => [cell.index, cell.change]),
        numbers.flatMap((number, index) => (number === made[index] ? [] : [[index, change]])),
      );
    },
  );
  fc.assert(property, { seed: 11, numRuns: 60 });
});

test("arithmetic in a field is told which step to add", () => {
  assert.match(run([x, ["y", "identity", { input: "x**2" }]])[1].failure.hint, /no arithmetic.*`pow`/);
});

test("the limits that the page knows are the core's", () => {
  assert.equal(readFileSync(LIMITS_FILE, "utf8"), limitsSource());
});

test("a step's values are sent before the work of a later step begins", () => {
  for (const mode of ["eager", "graph"]) {
    const { steps } = documentOf([x, ["big", "ones", { shape: "[600, 600]" }]]);
    const events = [];
    const outcomes = runSteps({ mode, steps, halted: [] }, catalogOf(entries), new Map(), [], {
      onStep: (id) => events.push(id),
      onResult: ({ id, outputs }) => id === steps[0].id && events.push(String(outputs[0].preview)),
    });
    for (const outcome of outcomes) outcome.release();
    const work = mode === "eager" ? events.indexOf(steps[1].id) : events.lastIndexOf(steps[0].id);
    assert.ok(events.slice(0, work).includes("2.0"), `${mode}: ${events}`);
  }
});
