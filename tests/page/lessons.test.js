// `node --import tsx tests/page/record.js PYTHON` renews the recording of real TensorFlow.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { root } from "../../tools/lib/paths.js";
import { writeProgram } from "../../www/files/programs.ts";
import { LESSONS, lessonBundle } from "../../www/lessons/index.ts";
import { shortfall, solved } from "../../www/lessons/lesson.ts";
import { engine, runBundle, source } from "./helpers/engine.js";
import { digest, RECORDING } from "./record.js";
import { ANSWERS } from "./samples/answers.js";

const recorded = JSON.parse(readFileSync(RECORDING, "utf8"));

/** How many steps of a lesson fail on purpose, once its exercise is solved. */
const FAILING = { dtypes: 1, variables: 1, "set-shape": 1, sessions: 1, broadcasting: 1 };

/** The numbers and truth values that a program printed, and a mark for each error. */
const essence = (output) =>
  output
    .replace(/^\w+Error: .*(\n(?![<[]|tf\.).*)*/gm, "failed")
    .replace(/shape=\(.*?\)|dtype=\w+|<tf\.Variable '.*?'|<ResourceHandle.*>/g, "")
    .match(/failed|True|False|-?\d[\d.]*(e[-+]\d+)?/g)
    // A normal draw may differ from TensorFlow's in its last bit.
    .map((word) => (/\.\d{7}/.test(word) ? Number(word).toPrecision(5) : word));

for (const { id, exercise } of LESSONS) {
  test(`lesson ${id}: any answer that does the task is accepted, and no other`, async () => {
    const { doc, attachments } = lessonBundle(id);
    for (const [verdict, answers] of Object.entries(ANSWERS[id])) {
      for (const changes of answers) {
        const steps = doc.steps.map((step, at) => ({
          ...step,
          args: { ...step.args, ...changes[at], ...changes[step.name] },
        }));
        const results = runBundle({ doc: { ...doc, steps }, attachments });
        const wrong = await shortfall(exercise, steps, new Map(results.map((it) => [it.id, it])), source);
        assert.equal(wrong ? "wrong" : "right", verdict, `${JSON.stringify(changes)}: ${wrong}`);
      }
    }
  });

  test(`lesson ${id}: the exercise starts unsolved, and its solution passes`, async () => {
    const { doc, attachments } = lessonBundle(id);
    const verdict = (steps) => {
      const results = runBundle({ doc: { ...doc, steps }, attachments });
      return {
        results,
        wrong: shortfall(exercise, steps, new Map(results.map((it) => [it.id, it])), source),
      };
    };
    assert.match(await verdict(doc.steps).wrong, /`answer`/);
    const { results, wrong } = verdict(solved(exercise, doc.steps));
    assert.equal(await wrong, null);
    assert.equal(results.filter(({ ran }) => !ran).length, FAILING[id] ?? 0);
  });

  test(`lesson ${id}: the exported module prints what the exported script prints on TensorFlow`, () => {
    runBundle(lessonBundle(id));
    const script = writeProgram(engine.program("Python"), "#");
    assert.equal(digest(script), recorded[id].script, "the script has changed since it was recorded");
    const input = writeProgram(engine.program("JavaScript"), "//");
    const output = execFileSync(process.execPath, ["--input-type=module"], {
      input,
      cwd: root,
      encoding: "utf8",
    });
    assert.deepEqual(essence(output), essence(recorded[id].output));
  });
}
