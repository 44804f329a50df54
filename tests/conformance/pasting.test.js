// What the notebook's interpreter makes of pasted code, and whether an export does the same.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { prepare, runCases } from "../../tools/python/run-cases.js";

/** Runs the cells in one scope, and the last one's export as a plain script in another. */
const PRELUDE = `import contextlib, io, json, sys, numpy, tensorflow
from interpreter import notebook
def main(cells, tensorflow_1=False, json=json, io=io, sys=sys, contextlib=contextlib, notebook=notebook, np=numpy):
    def captured(action):
        text = io.StringIO()
        with contextlib.redirect_stdout(text), contextlib.redirect_stderr(text):
            return action(), text.getvalue()
    def exported():
        try: exec(json.loads(notebook.runnable(cells[-1])), {"tf": sys.modules["tensorflow"], "np": np})
        except BaseException as error: return type(error).__name__
    notebook.reset(tensorflow_1)
    for cell in cells:
        answer, printed = captured(lambda: json.loads(notebook.run("cell", 1, cell)))
    failure = (answer["error"] or {}).get("failure", {})
    return {**answer, "printed": printed, "class": failure.get("class"), "hint": failure.get("hint"),
        "switch": (answer["error"] or {}).get("wantsTensorFlow1"), "exported": captured(exported)}
def report(rounds, main=main, dumps=json.dumps):
    print(dumps([main(*each) for each in rounds]))`;

const TRACEBACK = "Traceback (most recent call last):\n...\n";
const V1_SESSION = "tf.compat.v1.Session().run(tf.constant(1))";

/** The cells, and what the last one gives. Without `class`, it must not fail. */
const EXAMPLES = {
  "an error shown on purpose": [
    [`>>> tf.reshape([1, 2, 3], [2])\n${TRACEBACK}InvalidArgumentError: no\n>>> 5\n5`],
    { printed: /^InvalidArgumentError: .*3 values/, value: "5" },
  ],
  "an error that is not shown": [[">>> 1 / 0\n>>> print(5)\n5"], { class: "ZeroDivisionError", printed: "" }],
  "a shown error at the end": [[`>>> 1 / 0\n${TRACEBACK}ZeroDivisionError`], { class: "ZeroDivisionError" }],
  "a shown syntax error": [[">>> 1 +\nSyntaxError: invalid syntax\n>>> 5"], { value: "5" }],
  "_ in a transcript": [["7", ">>> 2\n2\n>>> _ + 1\n3"], { printed: "2\n", value: "3" }],
  "_ after a cell": [["7", "_ + 1"], { value: "8" }],
  "code around prompts": [["a = 1\n>>> b = a + 1\n>>> b\n2\nc = b * 5\nprint(c)"], { printed: "2\n10\n" }],
  "code on another cell's names": [
    ["f = [1]", ">>> 1\n1\n\nf.append(2)\nprint(f)"],
    { printed: "1\n[1, 2]\n" },
  ],
  "answers that look like code": [
    ['>>> x = 3\n>>> print("x =", x + 1)\nx = 4\n>>> tf.ones(x).shape\nTensorShape([3])\n>>> x'],
    { value: "3", notes: ["Skipped as the tutorial's output or text: lines 3, 5."] },
  ],
  "an illustration between paragraphs": [["It works like this:\n\ny = f(x)\n\n>>> 1"], { value: "1" }],
  "dots as one character": [[">>> np.ones([1,\n… 2])[…, 0].shape, '…'"], { value: "((1,), '…')" }],
  "typography outside strings alone": [["'a–b', “c–d”, −1"], { value: "('a–b', 'c–d', -1)" }],
  "a bracket without dots": [[">>> a = [[1, 2],\n     [3, 4]]\n>>> a[1]\n[3, 4]"], { value: "[3, 4]" }],
  "a block without dots": [[">>> for i in 1, 2:\n    print(i)\n1\n2"], { printed: "1\n2\n" }],
  "a prompt without a space": [[">>>import math\n>>>math.e > 2"], { value: "True" }],
  "a prompt in a string": [["%time s = '''\n>>> a'''\ns"], { value: "'\\n>>> a'" }],
  "%%writefile": [
    ["%%writefile note.py\nprint('ran')", "%%writefile -a note.py\n>>> é", "open('note.py').read()"],
    { value: `"print('ran')\\n>>> é\\n"` },
  ],
  "%%writefile does not run": [["# Saved:\n%%writefile b.py\nprint('ran')"], { printed: "Writing b.py\n" }],
  "a written module": [["%%writefile mine.py\nn = 4", "import mine\nmine.n"], { value: "4" }],
  "%%writefile without a name": [["%%writefile\nprint(1)"], { printed: "", notes: /needs the name/ }],
  "%%bash": [["%%bash\nprint(1)"], { printed: "", notes: /cannot run `%%bash`/ }],
  "%%time": [["%%time\nprint(1)"], { printed: /^1\nWall time: [\d.]+ .?s\n$/ }],
  "a semicolon in a comment": [["1  # one;"], { value: "1" }],
  "a semicolon before a comment": [["('é');  # quiet"], { value: null }],
  "help after exit": [["exit()", "help(len)"], { printed: /number of items/ }],
  "StopIteration keeps its class": [["next(iter([]))"], { class: "StopIteration" }],
  "a Session outside TensorFlow 1 mode": [
    [V1_SESSION],
    { class: "RuntimeError", hint: /TensorFlow 1 mode is off/, switch: true },
  ],
  ".numpy() within the mode": [
    ["tf.constant(1).numpy()"],
    { class: "AttributeError", hint: /TensorFlow 1 mode is on/ },
    true,
  ],
  "a Session of an empty graph within the mode": [
    ["s = tf.Session(graph=tf.Graph())\ns.run(tf.constant(1))"],
    { class: "RuntimeError", hint: /In TensorFlow 1 mode/, switch: false },
    true,
  ],
  "NumPy's int32 is named": [
    ["y = np.ones(2)\ntf.argmax(tf.eye(2)) == tf.constant((y > 0) * 1)"],
    { class: "InvalidArgumentError", hint: /int32.*`\(y > 0\) \* 1`/ },
  ],
  "NumPy's warnings name the cell": [
    ["np.array([1j]).astype(int)"],
    { printed: /^<cell 1>:1: ComplexWarning/ },
  ],
};

/** A statement's lines, the answer that a tutorial shows, and what it prints here. */
const piece = fc
  .integer({ min: 1, max: 99 })
  .chain((n) =>
    fc.constantFrom(
      [[`x = ${n}`], [], ""],
      [[`x = ${n}; x, 'é'  # (`], [`(${n}, 'é')`], `(${n}, 'é')\n`],
      [["print([1,", `  ${n}])`], [`[1, ${n}]`], `[1, ${n}]\n`],
      [[`tf.ones([${n}]).shape`], [`TensorShape([${n}])`], `TensorShape([${n}])\n`],
      [["for i in 1, 2:", `  i * ${n}`], [`${n}`, `${2 * n}`], `${n}\n${2 * n}\n`],
      [["def f():", `  return ${n}`], [], ""],
      [[`${n}; _ + 1`], [`${n}`, `${n + 1}`], `${n}\n${n + 1}\n`],
      [[`${n} / 0`], `${TRACEBACK}ZeroDivisionError`.split("\n"), "ZeroDivisionError: division by zero\n"],
      [['int("""a', `${n}""".replace("\\n", "|"))`], ["ValueError: no"], valueError(`a|${n}`)],
    ),
  );
const valueError = (text) => `ValueError: invalid literal for int() with base 10: '${text}'\n`;

const transcript = fc
  .record({
    pieces: fc.array(fc.tuple(piece, fc.constantFrom([], [""], ["", "Some text (see above).", ""]))),
    margin: fc.constantFrom("", "  ", "\u00a0"),
    prompt: fc.constantFrom(">>> ", ">>>", "In [1]: "),
    dots: fc.constantFrom("... ", "… ", "   ...: ", ""),
  })
  .map(({ pieces, margin, prompt, dots }) => {
    const lines = pieces.flatMap(([[[first, ...rest], answer], gap]) => [
      prompt + first,
      ...rest.map((line) => dots + line),
      ...answer,
      ...gap,
    ]);
    return {
      text: [...lines, `${prompt}print("end")`].map((line) => margin + line).join("\n"),
      printed: `${pieces.map(([[, , printed]]) => printed).join("")}end\n`,
    };
  });

const transcripts = fc.sample(transcript, { seed: 11, numRuns: 80 });
const rounds = [
  ...Object.values(EXAMPLES).map(([cells, , tensorFlow1 = false]) => [cells, tensorFlow1]),
  ...transcripts.map(({ text }) => [[text]]),
];

await prepare();
const cell = `report(json.loads(${JSON.stringify(JSON.stringify(rounds))}))`;
const [{ results }] = await runCases([{ id: "pasting", cells: [PRELUDE, cell] }], 300);
assert.equal(results[1].error, null);
const answers = JSON.parse(results[1].stdout);

for (const [index, [name, [, expected]]] of Object.entries(EXAMPLES).entries()) {
  test(name, () => {
    for (const [key, value] of Object.entries({ class: null, ...expected })) {
      if (value instanceof RegExp) assert.match(String(answers[index][key]), value);
      else assert.deepEqual(answers[index][key], value, JSON.stringify(answers[index]));
    }
  });
}

test("any transcript runs whole, and so does its export", () => {
  for (const [index, { text, printed }] of transcripts.entries()) {
    const answer = answers[answers.length - transcripts.length + index];
    const actual = { text, error: answer.error, printed: answer.printed, exported: answer.exported };
    assert.deepEqual(actual, { text, error: null, printed, exported: [null, printed] });
  }
});
