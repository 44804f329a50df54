// An exported notebook runs when it is opened again, and on TensorFlow if TENSORFLOW_PYTHON names one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { importsFor, readScript, writeScript } from "../../www/files/programs.ts";
import { askPython } from "./helpers/interpreter.js";
import { throughNotebook } from "./helpers/jupyter.js";

const FED = (name) =>
  `x = ${name}placeholder("float32", [None])\nwith ${name}Session() as s:\n    print(s.run(x * 2, {x: [1]}))`;
const IMPORTS = [
  FED("tf."),
  `import tensorflow as tf\n${FED("tf.")}`,
  `import os, tensorflow\n${FED("tensorflow.")}`,
  `import tensorflow as flow\n${FED("flow.")}`,
  `from tensorflow import placeholder, Session\n${FED("")}`,
  `def f():\n    import tensorflow as t\n    return t\n${FED("f().")}`,
  `import importlib\n${FED('importlib.import_module("tensorflow").')}`,
  `import tensorflow.compat.v1 as v1\nv1.disable_v2_behavior()\n${FED("v1.")}`,
  `from tensorflow.compat import v1 as old\n${FED("old.")}`,
  `import tensorflow as tf\n${FED("tf.compat.v1.")}`,
  `from tensorflow.train import GradientDescentOptimizer\nfrom tensorflow.nn import relu\n${FED("tf.")}`,
  `import tensorflow.math\n${FED("tensorflow.")}`,
  "@tf.function\ndef g(x):\n    if x > 0:\n        x = x * 2\n    return [x]\nprint(tf.Session().run(g(tf.constant(1.)))[0][None])",
];

const NOTEBOOKS = [
  { tensorFlow1: true, sources: IMPORTS, printed: "[2.]\n".repeat(IMPORTS.length) },
  {
    tensorFlow1: false,
    sources: [
      "for _ in range(2): pass\nint(tf.constant(np.arange(3))[2]), 'é'  # kept",
      "5;",
      "from __future__ import (division,\n    print_function); print(_)",
      "from __future__ import division\ndisplay('a')",
    ],
    printed: "(2, 'é')\n'a'\n",
  },
];

const displayedText = ({ events }) =>
  events.flatMap(({ type, data }) => (type === "display" ? `${data["text/plain"]}\n` : [])).join("");
const asCells = (sources) => sources.map((source) => ({ kind: "code", source }));
const whole = NOTEBOOKS.map(({ sources, tensorFlow1 }) => asCells([importsFor(tensorFlow1), ...sources]));
const WAITING = [["await f()"], ["async def f():\n    await g()"]];
const joined = askPython(
  [...whole.map((cells) => cells.map(({ source }) => source)), ...WAITING].map((sources) => [
    "joined",
    JSON.stringify(sources),
  ]),
);
const scripts = NOTEBOOKS.map((_, at) => writeScript(asCells(joined[at].cells)));

test("only an await outside a function is past a script", () => {
  assert.deepEqual(
    joined.map(({ awaits }) => awaits),
    [false, false, true, false],
  );
});

test("an export runs in the notebook, in the mode that it was made in or with the mode off", () => {
  const rounds = NOTEBOOKS.flatMap(({ tensorFlow1, printed }, at) =>
    [readScript(scripts[at]), throughNotebook(whole[at])].flatMap((cells) =>
      [...new Set([false, tensorFlow1])].map((mode) => ({ mode, cells, printed })),
    ),
  );
  const answers = askPython(
    rounds.flatMap(({ mode, cells }) => [
      ["reset", mode],
      ...cells.map(({ source }) => ["run", "", 1, source]),
    ]),
  );
  for (const { cells, printed } of rounds) {
    const [, ...results] = answers.splice(0, cells.length + 1);
    assert.deepEqual(
      results.flatMap(({ error }) => error ?? []),
      [],
    );
    assert.equal(results.map((it) => it.printed + displayedText(it)).join(""), printed);
  }
});

test("an exported script runs on TensorFlow", { skip: !process.env.TENSORFLOW_PYTHON }, (t) => {
  const folder = mkdtempSync(join(tmpdir(), "exports-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [at, { printed }] of NOTEBOOKS.entries()) {
    const file = join(folder, "exported.py");
    // Keras is one reason to export.
    writeFileSync(file, `${scripts[at]}from tensorflow.keras import layers\n`);
    const output = execFileSync(process.env.TENSORFLOW_PYTHON, [file], { encoding: "utf8", stdio: "pipe" });
    assert.equal(output, printed);
  }
});
