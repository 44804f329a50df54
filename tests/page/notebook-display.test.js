// Printed text, IPython.display and the magics, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { reliesOnImports } from "../../www/files/programs.ts";
import { withoutFormulas } from "../../www/notebook/markup/setAside.ts";
import { MOST_PRINTED, OutputList } from "../../www/notebook/outputs/list.ts";
import { askPython } from "./helpers/interpreter.js";

const printing = (text, name = "stdout") => ({ type: "stream", name, text });
function after(events) {
  const list = new OutputList();
  for (const event of events) list.add(event);
  return list.state;
}
const shown = (...writes) => after(writes.map((text) => printing(text))).outputs[0]?.text ?? "";

test("printed text is what a terminal would show", () => {
  for (const [text, expected] of [
    ["long line\rshort", "shortline"],
    ["a\r\nb", "a\nb"],
    ["abc\b\bd\n\b", "ad\n"],
    ["long line\r\x1b[Kshort", "short"],
    ["outer 1\ninner\x1b[A\router 2\n\x1b[2K\rin", "outer 2\nin"],
    ["\x1b[1;31mab\x1b[39mc\x1b[m\rx", "x\x1b[1;31mb\x1b[0m\x1b[1mc\x1b[0m"],
    ["\x1b[38;5;0;4ma", "\x1b[38;5;0;4ma\x1b[0m"],
    ["\x1b[?25l\x1b]8;;https://example.org\x1b\\a\x1b]8;;\x1b\\\x07\tb", "a\tb"],
    ["😀b\rx", "xb"],
  ])
    assert.equal(shown(text), expected);
});

test("it does not matter where the writes were split, and what is kept shows the same again", () => {
  const piece = fc.constantFrom(
    "a",
    "bc",
    "\n",
    "\r",
    "\b",
    "\x1b[31m",
    "\x1b[0m",
    "\x1b[A",
    "\x1b[2K",
    "\x1b[3C",
  );
  const property = fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
    const whole = shown(pieces.join(""));
    assert.equal(shown(...pieces.join("")), whole);
    assert.equal(shown(whole), whole);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("each limit keeps what came before it, and clearing gives the room back", () => {
  const full = [printing("x".repeat(MOST_PRINTED - 1)), printing("yz", "stderr")];
  assert.deepEqual([after(full).outputs[1].text, after(full).passed], ["y", ["printed"]]);
  const picture = { type: "display", data: { "image/png": "A".repeat(8e6) }, metadata: {}, id: null };
  const { outputs, passed } = after([...full, picture, picture, picture]);
  assert.deepEqual([outputs.length, passed], [4, ["printed", "displayed"]]);
  const waiting = [...full, { type: "clear", wait: true }];
  assert.equal(after(waiting).outputs.length, 2);
  assert.deepEqual(after([...waiting, printing("a")]), after([printing("a")]));
});

test("formulas are found outside code, comments and addresses", () => {
  for (const [text, expected] of [
    ["$a_1$ and $ b_2 $, $$c$$", ["a_1", " b_2 ", "c"]],
    ["$5 or $10, \\$x\\$", []],
    ["`$a$` ``b` $c$`` <!-- $d$ --> https://example.org/$e$", []],
    ["```\n$a$\n```\n$b$\n~~~\n$c$", ["b"]],
    ["$10 for $x$, and $2 \\pi $", ["x", "2 \\pi "]],
    ["$a\n\nb$", []],
    ["> $$\n> a > b\n> $$", ["\na > b\n"]],
    ["\\\\(a\\\\) \\\\[b\\\\]", ["a", "b"]],
  ])
    assert.deepEqual(
      withoutFormulas(text).formulas.map(({ tex }) => tex),
      expected,
      text,
    );
});

test("a notebook needs imports only for a name that it uses first", () => {
  const relies = (source) => reliesOnImports([{ kind: "code", source }]);
  assert.deepEqual(
    [
      "1",
      "# tf.a\nimport tensorflow as tf\ntf.a",
      "import tensorflow as tf\nnp.a",
      "tf.a\nimport tensorflow as tf",
    ].map(relies),
    [false, false, true, true],
  );
});

const TIME = "[\\d.e+-]+ [mμn]?s";
const WALL = `Wall time: ${TIME}\\n`;
const perLoop = (rest) =>
  new RegExp(`^${TIME} ± ${TIME} per loop \\(mean ± std. dev. of ${rest} each\\)\\n$`);
const PNG = "b'\\x89PNG\\r\\n\\x1a\\nabc'";

/** Each cell, and what it gives. `forms` are the events' types and data, without the plain text. */
const CELLS = [
  ["from IPython.display import *\nfrom IPython.core.display import HTML\nn = []", {}],
  [
    "display(HTML('<b>'), Markdown('*a*'), Math('$x$'), JSON({'a': 1})); clear_output(wait=True); SVG('<svg/>')",
    {
      forms: [
        ["display", { "text/html": "<b>" }],
        ["display", { "text/markdown": "*a*" }],
        ["display", { "text/latex": "$\\displaystyle x$" }],
        ["display", { "application/json": { a: 1 } }],
        ["clear", {}],
        ["value", { "image/svg+xml": "<svg/>" }],
      ],
      value: "<IPython.core.display.SVG object>",
    },
  ],
  [
    `open('a.png', 'wb').write(${PNG})\nImage('a.png')`,
    { forms: [["value", { "image/png": "iVBORw0KGgphYmM=" }]] },
  ],
  [
    "Image('https://example.org/a.png')",
    { forms: [["value", { "text/html": '<img src="https://example.org/a.png"/>' }]] },
  ],
  ["Image('no.png')", { class: "FileNotFoundError" }],
  ["display_html('<i>', raw=True)", { forms: [["display", { "text/html": "<i>" }]] }],
  ["display({'text/html': 5}, raw=True)", { class: "TypeError" }],
  [
    "class A:\n  def _repr_html_(self): 1 / 0\n  def _repr_png_(self): return b'a', {'width': 3}\ndisplay(A); A()",
    {
      forms: [
        ["display", {}],
        ["value", { "image/png": "YQ==" }],
      ],
    },
  ],
  ["%time x = 5", { printed: new RegExp(`^${WALL}$`), value: null }],
  ["y = %time x + 1\n%time y + 1", { printed: new RegExp(`^${WALL}${WALL}$`), value: "7" }],
  ["%time x;", { value: null }],
  ["%%time\nfor i in 1, 2:\n    %time i\nx", { printed: new RegExp(`^(${WALL}){3}$`), value: "5" }],
  ["%%time\n\n1 / 0", { class: "ZeroDivisionError", line: 3 }],
  ["%timeit -n 1000 -r 2 n.append(1)", { printed: perLoop("2 runs, 1,000 loops"), value: null }],
  ["%%timeit -n3 -r1 k = 2\nz = k\nn.append(z)", { printed: perLoop("1 run, 3 loops") }],
  ["len(n), n[-1], 'z' in globals()", { value: "(2003, 2, False)" }],
  ["t = %timeit -o -q -r 1 x + 1\nt.loops * t.average > 0.01", { printed: "", value: "True" }],
  ["%%timeit -n1 -r1\ntf.ones([2])", { printed: perLoop("1 run, 1 loop"), value: null }],
  ["def f(a, b=2):\n  'Doc.'\nf?", { printed: /Signature.* f\(a, b=2\)\n.* function\n.* Doc\.\n$/ }],
  ["??f", { printed: /def f\(a, b=2\):/ }],
  ["tf.reshape?", { printed: /tf\.reshape\(tensor, shape, name=None\)/ }],
  ["zz?", { printed: "Object `zz` not found.\n" }],
  ["%matplotlib inline\ns = '''\n!a\n%b'''\ns", { value: "'\\n!a\\n%b'", notes: [] }],
  ["!pip install a \\\n  b\n%load_ext c\n1", { value: "1", notes: /`!pip install a \\`, `%load_ext c`/ }],
  ["%%capture\nprint(1)", { printed: "1\n", notes: /`%%capture`/ }],
  ["np.arange(2) == 0", { isFalse: true }],
  ["tf.constant(False);", { isFalse: true }],
  ["1 == 1, np.ones(2) == 2", { isFalse: true }],
  ["[True, 0]", { isFalse: false }],
  ["files = !ls\n1", { value: "1", notes: /`files = !ls`/ }],
  ["0", { isFalse: false }],
];

const [, ...answers] = askPython([
  ["reset", false],
  ...CELLS.map(([source], at) => ["run", "", at + 1, source]),
  ["runnable", "%%time\ny = # TODO", true],
  ...[true, false].map((forJupyter) => ["runnable", "!ls\n%time x = 1", forJupyter]),
]);

for (const [at, [source, expected]] of CELLS.entries()) {
  test(source, () => {
    const { events, error, ...answer } = answers[at];
    const forms = events.map(({ type, data: { "text/plain": _, ...data } = {} }) => [type, data]);
    const actual = { ...answer, forms, class: error?.failure.class, line: error?.frames.at(-1)?.line };
    for (const [key, value] of Object.entries({ class: undefined, ...expected })) {
      if (value instanceof RegExp) assert.match(String(actual[key]), value);
      else assert.deepEqual(actual[key], value, JSON.stringify(actual));
    }
  });
}

test("magics stay in an .ipynb, and leave a script", () => {
  assert.deepEqual(answers.slice(-3), ["%%time\ny = # TODO", "!ls\n%time x = 1", "x = 1"]);
});
