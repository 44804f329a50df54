// What the Python module and the interpreter do that TensorFlow cannot be asked about.
import assert from "node:assert/strict";
import { test } from "node:test";
import { prepare, runCases } from "../../tools/python/run-cases.js";

const PRELUDE = `import json, sys, numpy as np, tensorflow as tf
from interpreter import notebook, paste
from tensorflow._wire import call
def failure(source):
    return json.loads(notebook.run("cell", 1, source))["error"]`;

const lacking = (name) => new RegExp(`^NameNotInTensorpadError: \`${name}\` is part of TensorFlow.*\\.ipynb`);
const pasted = (text, code) => [`paste.cleaned(${JSON.stringify(text)}) == ${JSON.stringify(code)}`, "True"];

const CHECKS = {
  "a namespace that we lack": ["tf.keras", lacking("tf.keras")],
  "a function that we lack": ["tf.math.zeta", lacking("tf.math.zeta")],
  "a name of version 1 that we lack": ["tf.compat.v1.train.Saver", lacking("tf.compat.v1.train.Saver")],
  "a method that we lack": ["tf.Variable(1).SaveSliceInfo", lacking("Variable.SaveSliceInfo")],
  "importing what we lack": ["from tensorflow import keras", lacking("tf.keras")],
  "importing from inside it": ["from tensorflow.keras.layers import Dense", lacking("tf.keras")],
  "probing for what we lack": ["hasattr(tf, 'data')", "False"],
  "an experimental argument": ["tf.function(abs, experimental_implements='x')", /^NotInTensorpadError/],
  "every offered name resolves": [
    "[m for m in (tf, tf.math, tf.compat.v1) if len([getattr(m, name) for name in dir(m)]) < 50]",
    "[]",
  ],
  "a loop holds steady memory": [
    `v = tf.Variable(tf.ones([100]))
def held(steps):
    for _ in range(steps):
        v.assign(v * 1.0 + tf.zeros([100]))
    return call("core.memory"), sys.getallocatedblocks() // 1000
(before, blocks), (after, later) = held(1000), held(100_000)
after == before, later <= blocks + 1`,
    "(True, True)",
  ],
  "an error keeps nothing alive": [
    `before = call("core.memory")
for _ in range(3):
    try: tf.ones([1000]) + tf.ones([2])
    except tf.errors.InvalidArgumentError: pass
call("core.memory") == before`,
    "True",
  ],
  "a request and a reply longer than the mailbox": [
    "words = [b'w%d' % i for i in range(20_000)]\ntf.constant(words).numpy().tolist() == words",
    "True",
  ],
  "an array larger than the mailbox": [
    "a = np.arange(60_000.0).reshape(200, 300).T\nnp.array_equal(tf.constant(a).numpy(), a)",
    "True",
  ],
  "a list that holds itself": ["a = []; a.append(a); tf.constant(a)", /^RecursionError/],
  "valid code is not repaired": pasted("s = '''\n>>> \u201c\n%x'''", "s = '''\n>>> \u201c\n%x'''"),
  "prompts and their output": pasted(">>> if x:\n...     y\n[1,\n ...\n 2]\n>>> z", "if x:\n    y\n\n\n\nz"),
  "Jupyter's prompts": pasted("In [1]: x\nOut[1]: 3", "x\n"),
  "magics and commands": pasted("!pip install x\n%time y = 1\nif y:\n  %ls", "\ny = 1\nif y:\n  pass"),
  "an indent and odd spaces": pasted("  x\u00a0= 1\n  y = \u22122", "x = 1\ny = -2"),
  "typographic quotes": pasted("print(\u201chi\u201d, \u2018a\u2019)", `print("hi", 'a')`),
  "a syntax error names its line": [`failure("x = 1\\nx +")["frames"][0]["line"]`, "2"],
  "a typo gets a suggestion": [
    `failure("import tensorflow as tf; tf.constnat")["failure"]["hint"]`,
    /`constant`/,
  ],
  "a traced branch is part of its function": [
    `notebook.reset(False)
import json, interpreter.notebook as notebook
source = "@tf.function\\ndef f(x):\\n    if x > 0:\\n        x = x + 1.5\\n    return x\\nf(tf.constant(1))"
[(at["function"], at["line"]) for at in json.loads(notebook.run("c", 1, source))["error"]["frames"]]`,
    "[('<module>', 6), ('f', 4)]",
  ],
};

await prepare();
const cases = Object.entries(CHECKS).map(([id, [cell]]) => ({ id, cells: [PRELUDE, cell] }));

for (const { id, results } of await runCases(cases, 300)) {
  test(id, () => {
    const { value, error } = results[1];
    const [actual, expected] = [error ? `${error.type}: ${error.message}` : value, CHECKS[id][1]];
    if (expected instanceof RegExp) assert.match(actual, expected);
    else assert.equal(actual, expected);
  });
}
