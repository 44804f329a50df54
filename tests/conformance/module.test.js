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
  "a namespace that we lack": ["tf.summary", lacking("tf.summary")],
  "a function that we lack": ["tf.math.zeta", lacking("tf.math.zeta")],
  "a name of version 1 that we lack": ["tf.compat.v1.train.Saver", lacking("tf.compat.v1.train.Saver")],
  "a method that we lack": ["tf.Variable(1).SaveSliceInfo", lacking("Variable.SaveSliceInfo")],
  "a class that we lack, among names of version 1": ["tf.train.Example", lacking("tf.train.Example")],
  "an optimizer of version 1 is known as that": [
    `failure("import tensorflow as tf; tf.train.GradientDescentOptimizer")["wantsTensorFlow1"]`,
    "True",
  ],
  "running out of memory advises nothing of JavaScript's": [
    `failure("import tensorflow as tf; tf.zeros([2**30])")["failure"]["hint"]`,
    "'One tensor holds under 2 GiB, and all together under 4 GiB.'",
  ],
  "tf.print writes before the graph goes on": [
    `import io
class Stream(io.StringIO):
    def write(self, text): seen.append((text, int(count)))
count, seen, stream = tf.Variable(0), [], sys.__stdout__
@tf.function
def f():
    for step in tf.range(2):
        tf.print(step, output_stream=sys.__stdout__)
        count.assign_add(1)
sys.__stdout__ = Stream()
try: f()
finally: sys.__stdout__ = stream
seen`,
    "[('0\\n', 0), ('1\\n', 1)]",
  ],
  "recursion through the core ends cleanly from any depth": [
    `def endless(): return tf.Variable(endless)
traced = tf.function(lambda n: traced(n + 1), autograph=False)
def below(depth, body): return below(depth - 1, body) if depth else body()
ends = set()
for depth in range(800, 830):
    for body in (endless, lambda: traced(0)):
        try: below(depth, body)
        except RecursionError: ends.add(tf.executing_eagerly())
try: endless()
except RecursionError as error: ends.add("nest 64 deep" in str(error))
ends`,
    "{True}",
  ],
  "the core lets go of a function when its call ends": [
    `import weakref
loss = lambda: w * w
w, watched = tf.Variable(1.0), weakref.ref(loss)
tf.compat.v1.train.GradientDescentOptimizer(0.1).minimize(loss)
del loss
watched() is None`,
    "True",
  ],
  "importing what we lack": ["from tensorflow import summary", lacking("tf.summary")],
  "importing from inside it": ["from tensorflow.lite.experimental import Analyzer", lacking("tf.lite")],
  "probing for what we lack": ["hasattr(tf, 'lite')", "False"],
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
(before, blocks), (after, later) = held(1000), held(20_000)
after == before, later <= blocks + 1`,
    "(True, True)",
  ],
  "a function with branches and loops is freed whole": [
    `import gc
def use():
    table, weight = tf.ones([1000]), tf.Variable(1.0)
    @tf.function
    def f(x):
        with tf.GradientTape() as tape:
            for _ in tf.range(2):
                if tf.reduce_sum(x) > 0: x = x * weight + table
        return tape.gradient(x, weight)
    f(tf.ones([1000]))
    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        session.run(tf.cond(tf.constant(True), lambda: tf.constant(np.ones(9)), lambda: tf.constant(np.ones(9))))
gc.collect(); before = call("core.memory")
use(); gc.collect()
call("core.memory") == before`,
    "True",
  ],
  "memory is flat over 10,000 failing calls": [
    `import gc
v, spec = tf.Variable([1.0]), [tf.TensorSpec([None])]
FAILING = [
    lambda: tf.ones([1000]) + tf.ones([2]),
    lambda: tf.constant([np.ones(1000), "a"]),
    lambda: tf.add(np.ones(1000), np.zeros(1, "M8[s]")),
    lambda: v.assign(np.ones(1000, "float32")),
    lambda: tf.Variable(np.ones(1000), shape=[2]),
    lambda: traced(tf.zeros([3])),
    lambda: session.run(unfed),
    lambda: tf.TensorShape([-1]),
]
traced = tf.function(lambda x: tf.reshape(x, [2]), spec)
with tf.Graph().as_default():
    session, unfed = tf.compat.v1.Session(), tf.compat.v1.placeholder("int32") + 1
def held(count):
    failures = 0
    for number in range(count):
        try: FAILING[number % len(FAILING)]()
        except (TypeError, ValueError, tf.errors.OpError): failures += 1
    gc.collect()
    return failures, call("core.memory"), sys.getallocatedblocks()
(_, before, blocks), (failures, after, later) = held(200), held(10_000)
failures, after == before, later - blocks < 500`,
    "(10000, True, True)",
  ],
  "an array that could not be sent leaves nothing for the next call": [
    `from unittest.mock import patch
from tensorflow._wire import mailbox
def only_one(size, stage=mailbox._stage):
    if size > 1: raise MemoryError
    return stage(size)
with patch.object(mailbox, "_stage", only_one):
    try: tf.add(np.int8([1]), np.int8([1, 1]))
    except MemoryError: pass
tf.constant(np.int8([2])).numpy().item()`,
    "2",
  ],
  "a finalizer that makes a call disturbs no other": [
    `import gc
class Busy:
    def __del__(self): tf.constant(np.int32([-1, -1])).numpy(); remaining and remaining.pop() and litter()
def litter(): busy = Busy(); busy.cycle = busy
remaining, usual = [True] * 3000, gc.get_threshold()
litter(); gc.set_threshold(1)
try: wrong = [n for n in range(300) if tf.add(np.int32([n, n]), np.int32([0, 1])).numpy().tolist() != [n, n + 1]]
finally: gc.set_threshold(*usual)
has_run = len(remaining) < 2900; remaining.clear(); gc.collect()
wrong, has_run`,
    "([], True)",
  ],
  "a request and a reply longer than the mailbox": [
    "words = [b'w%d' % i for i in range(20_000)]\ntf.constant(words).numpy().tolist() == words",
    "True",
  ],
  "an array larger than the mailbox": [
    "a = np.arange(60_000.0).reshape(200, 300).T\nnp.array_equal(tf.constant(a).numpy(), a)",
    "True",
  ],
  "a list that holds itself": ["a = []; a.append(a); tf.constant(a)", /^ValueError: This value holds itself/],
  "a structure that holds itself": ["a = {}; a[0] = a; tf.function(abs)(a)", /This value holds itself/],
  "a small list that unfolds without end": ["tf.constant([[0] * 10**5] * 10**5)", /^ResourceExhaustedError/],
  "a very deep list, where a message would show it": [
    `deep = []
for _ in range(1000): deep = [deep]
def refuses(function):
    try: repr(function(deep))
    except ValueError as error: return "nested more than" in str(error)
named = [lambda name: tf.TensorSpec([], name=name), tf.Module, tf.compat.v1.logging.set_verbosity]
all(map(refuses, [tf.function, tf.function(abs), tf.TensorShape, tf.print, *named]))`,
    "True",
  ],
  "a vast range": ["tf.zeros([range(10**9)])", /^ResourceExhaustedError/],
  "a sequence with an untrue length": [
    "tf.constant(type('Long', (list,), {'__len__': lambda self: 3})([1])).shape",
    "TensorShape([1])",
  ],
  "a subclass that skips its constructor": [
    "type('Lazy', (tf.Variable,), {'__init__': lambda self: None})() + 1",
    /__init__ has not run/,
  ],
  "one print writes at most 16 MB": [
    `import os
tf.print(*[tf.constant("x" * 2**20)] * 40, output_stream="file:///tmp/chatter")
os.path.getsize("/tmp/chatter") // 2**20`,
    "16",
  ],
  "a print keeps its place among Python's own": [
    "sys.__stdout__.line_buffering or sys.__stdout__.write_through",
    "True",
  ],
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
