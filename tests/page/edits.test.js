// Any sequence of edits undoes and redoes step by step, and never changes what a name refers to unasked.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { newCell, newDocument, toStored } from "../../www/document/format.ts";
import { parseExpression } from "../../www/engine/expression.ts";
import { plan } from "../../www/engine/plan.ts";
import { catalog, history, notebook, notices, store, workbench } from "./helpers/editing.js";

const { doc, edit, openNew, travel } = store;

/** Few, so that they clash. Each is also something else in one of the texts below. */
const NAMES = ["x", "c", "v", "x_2", "b", "e5", "values", "_0"];
/** Texts of a field. `$` is a use of a step, and `%` the same word where it is none. */
const TEXTS = [
  "$",
  " [$, $] ",
  "$.values",
  "($[0], '%')",
  "{$: [1, 2]}",
  "[$, z.%, 1e5, b'%']",
  "[[$], 2 % 3]",
  "2 % 3",
  "[2 % 3]",
  "%\tz\n1\t2",
  "z,%\n1,2",
];

const fill = (template, name) => template.replace(/[$%]/g, name);
/** A field as the model sees it: each `$` stands for `uses`, which a rename changes, and each `%` for `word`. */
const textOf = ({ template, uses, word }) => template.replaceAll("$", uses).replaceAll("%", word);
const isUse = ({ template }) => template.includes("$");

const name = fc.constantFrom(...NAMES);
const place = fc.nat(20);
const by = fc.constantFrom(-1, 1);
const field = fc.record({ template: fc.constantFrom(...TEXTS), word: name });
/** Milliseconds before each key. */
const pauses = fc.array(fc.constantFrom(0, 90, 90, 600, 999, 1000, 4000), { minLength: 1, maxLength: 6 });
const words = fc.string({ minLength: 1, maxLength: 6 });

/** Does each edit to the page, and keeps beside it the plainest account of what should have happened. */
class Model {
  constructor(clock) {
    this.clock = clock;
    openNew({ doc: newDocument(), attachments: new Map() });
    notices.value = [];
    /** By a step's id, its field `x`. */
    this.fields = {};
    this.versions = [this.snapshot()];
    this.at = 0;
  }

  snapshot = () => ({ stored: JSON.stringify(toStored(doc.peek())), fields: this.fields });
  step = (at) => doc.peek().steps[at % doc.peek().steps.length];
  cell = (at) => notebook.cells.peek()[at % notebook.cells.peek().length];
  isAskedFor = (wanted) =>
    doc.peek().steps.some(({ id }) => isUse(this.fields[id]) && this.fields[id].uses === wanted);

  note(id, field) {
    this.fields = { ...this.fields, [id]: field };
  }

  /** One edit has been made, or else the last has been carried on. */
  edited(carriesOn = false) {
    if (!carriesOn) this.at++;
    this.versions.splice(this.at, Infinity, this.snapshot());
  }

  /** `put` gets the text so far, after each key. */
  type(text, pauses, put) {
    history.endTyping();
    for (let length = 1; length <= text.length; length++) {
      const pause = pauses[length % pauses.length];
      this.clock.tick(pause);
      put(text.slice(0, length));
      this.edited(length > 1 && pause < history.TYPING_PAUSE_MS);
    }
  }

  travel(direction) {
    travel(direction);
    this.at = Math.max(0, Math.min(this.versions.length - 1, this.at + (direction === "undo" ? -1 : 1)));
    this.fields = this.versions[this.at].fields;
  }

  check() {
    assert.equal(this.snapshot().stored, this.versions[this.at].stored);
    assert.deepEqual(
      [history.canUndo.value, history.canRedo.value],
      [this.at > 0, this.at < this.versions.length - 1],
    );
    const { steps } = doc.peek();
    assert.equal(new Set(steps.map((step) => step.name)).size, steps.length);
    for (const [at, { step, inputs }] of plan(steps, catalog, new Map()).entries()) {
      const field = this.fields[step.id];
      assert.equal(step.args.x, textOf(field));
      // These are never names of steps.
      assert.equal(step.args.name, step.feed);
      assert.equal(step.note, step.feed);
      const isAbove = isUse(field) && steps.slice(0, at).some((other) => other.name === field.uses);
      assert.deepEqual([...inputs.keys()], isAbove ? [field.uses] : []);
    }
  }
}

const stepOf = (name, x, word = "") => ({ name, op: "abs", args: { x, name: word }, feed: word, note: word });

/** Each is what it takes, and what it does. */
const EDITS = {
  add: [
    [name, field],
    (model, wanted, { template, word }) => {
      const wasAskedFor = NAMES.filter(model.isAskedFor);
      const added = workbench.addSteps([stepOf(wanted, fill(template, word), word)]);
      assert.ok(!wasAskedFor.includes(added.name));
      model.note(added.id, { template, word, uses: word });
      model.edited();
    },
  ],
  addWithInput: [
    [name, name],
    (model, first, second) => {
      const wasAskedFor = NAMES.filter(model.isAskedFor);
      workbench.addSteps([stepOf(first, "1", first), stepOf(second, first, first)]);
      const [input, user] = doc.peek().steps.slice(-2);
      assert.ok(!wasAskedFor.includes(input.name) && !wasAskedFor.includes(user.name));
      model.note(input.id, { template: "1" });
      model.note(user.id, { template: "$", uses: input.name });
      model.edited();
    },
  ],
  rename: [
    [place, fc.constantFrom(...NAMES, "counts", "if", "2x", ""), fc.boolean()],
    (model, at, to, insists) => {
      const step = model.step(at);
      if (!step || step.name === to) return;
      const isSound = !["if", "2x", ""].includes(to) && !doc.peek().steps.some((other) => other.name === to);
      const captures = model.isAskedFor(to);
      notices.value = [];
      workbench.renameStep(step.id, to);
      if (!isSound || captures) {
        const [{ text, action }] = notices.peek();
        assert.match(text, /was not renamed/);
        assert.equal(!!action, isSound);
        if (!action || !insists) return;
        model.check();
        action.apply();
      }
      assert.equal(model.step(at).name, to);
      for (const [id, field] of Object.entries(model.fields))
        if (field.uses === step.name) model.note(id, { ...field, uses: to });
      model.edited();
    },
  ],
  fix: [
    [place, name],
    (model, at, wanted) => {
      const step = model.step(at);
      if (!step) return;
      const wasAskedFor = NAMES.filter(model.isAskedFor);
      const position = doc.peek().steps.indexOf(step);
      workbench.applyRemedy(step, { before: { parameter: "x", step: stepOf(wanted, step.args.x, wanted) } });
      const added = model.step(position);
      assert.ok(!wasAskedFor.includes(added.name));
      model.note(added.id, model.fields[step.id]);
      model.note(step.id, { template: "$", uses: added.name });
      model.edited();
    },
  ],
  remove: [
    [place],
    (model, at) => {
      const step = model.step(at);
      if (!step) return;
      const rest = doc.peek().steps.filter((other) => other !== step);
      // Twice, as a button that has not been drawn again would.
      workbench.removeStep(step.id);
      workbench.removeStep(step.id);
      assert.deepEqual(doc.peek().steps, rest);
      model.edited();
    },
  ],
  move: [
    [place, by],
    (model, at, by) => {
      const step = model.step(at);
      if (!step) return;
      const to = doc.peek().steps.indexOf(step) + by;
      workbench.moveStep(step.id, by);
      if (!doc.peek().steps[to]) return;
      assert.equal(doc.peek().steps[to], step);
      model.edited();
    },
  ],
  typeInField: [
    [place, fc.nat().map(String), pauses],
    (model, at, text, pauses) => {
      const step = model.step(at);
      if (!step) return;
      model.type(text, pauses, (x) => {
        workbench.updateStep(step.id, { args: { ...step.args, x } }, "x");
        model.note(step.id, { template: x });
      });
    },
  ],
  setMode: [
    [fc.constantFrom("eager", "graph")],
    (model, mode) => {
      const differs = doc.peek().mode !== mode;
      workbench.setMode(mode);
      if (differs) model.edited();
    },
  ],
  typeTitle: [
    [words, pauses],
    (model, text, pauses) => model.type(text, pauses, (title) => edit((now) => ({ ...now, title }), "title")),
  ],
  typeInCell: [
    [place, words, pauses],
    (model, at, text, pauses) => {
      const { id, source } = model.cell(at);
      model.type(text, pauses, (typed) => notebook.change(id, { source: source + typed }, true));
      assert.equal(model.cell(at).source, source + text);
    },
  ],
  fixCell: [
    [place, words],
    (model, at, source) => {
      notebook.change(model.cell(at).id, { source });
      model.edited();
    },
  ],
  addCell: [
    [place, fc.constantFrom("code", "markdown")],
    (model, at, kind) => {
      notebook.insert(notebook.indexOf(model.cell(at).id), newCell("", kind));
      model.edited();
    },
  ],
  removeCell: [
    [place],
    (model, at) => {
      const { id } = model.cell(at);
      notebook.remove(id);
      notebook.remove(id);
      assert.equal(notebook.indexOf(id), -1);
      model.edited();
    },
  ],
  moveCell: [
    [place, by],
    (model, at, by) => {
      const { id } = model.cell(at);
      const to = notebook.indexOf(id) + by;
      notebook.move(id, by);
      if (!notebook.cells.peek()[to]) return;
      assert.equal(notebook.indexOf(id), to);
      model.edited();
    },
  ],
  saveUnchanged: [[], () => edit((current) => current)],
  undo: [[], (model) => model.travel("undo")],
  redo: [[], (model) => model.travel("redo")],
};

const OFTEN = ["add", "rename", "undo"];
const anyEdit = fc.oneof(
  ...Object.entries(EDITS).map(([kind, [takes]]) => ({
    arbitrary: fc.tuple(fc.constant(kind), ...takes),
    weight: OFTEN.includes(kind) ? 4 : 1,
  })),
);

test("edits undo and redo step by step, and names keep their meaning", (t) => {
  t.mock.timers.enable({ apis: ["Date", "setTimeout"] });
  const property = fc.property(fc.array(anyEdit, { maxLength: 40, size: "max" }), (edits) => {
    const model = new Model(t.mock.timers);
    for (const [kind, ...args] of edits) {
      EDITS[kind][1](model, ...args);
      model.check();
    }
    for (const direction of ["undo", "redo"]) {
      for (const _ of model.versions) {
        model.travel(direction);
        model.check();
      }
    }
  });
  fc.assert(property, { seed: 11, numRuns: 500 });
});

test("a text that uses no step reads the same, whatever the steps are called", () => {
  for (const text of TEXTS.filter((template) => !isUse({ template })).map((template) => fill(template, "x")))
    assert.deepEqual(
      parseExpression(text, (word) => word === "x"),
      { kind: "literal", text },
    );
});

test("of two steps with one name, only the first takes its users along", () => {
  const steps = [stepOf("a", "1"), stepOf("a", "2"), stepOf("user", "a")];
  for (const [renamed, used] of [
    [0, "z"],
    [1, "a"],
  ]) {
    openNew({ doc: newDocument({ steps }), attachments: new Map() });
    workbench.renameStep(doc.peek().steps[renamed].id, "z");
    assert.equal(doc.peek().steps[2].args.x, used);
  }
});

test("the oldest edits are forgotten past the limit", () => {
  openNew({ doc: newDocument(), attachments: new Map() });
  for (let count = 1; count <= history.MOST_UNDO_STEPS + 3; count++)
    edit((current) => ({ ...current, title: String(count) }));
  while (history.canUndo.value) travel("undo");
  assert.equal(doc.peek().title, "3");
});
