// After Enter, the next line starts where a Python programmer expects it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { insertNewlineAndIndent } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentOnInput, indentUnit } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import fc from "fast-check";
import { indentation } from "../../www/notebook/editor/indentation.ts";

const extensions = [python(), indentUnit.of("    "), indentation, indentOnInput()];
const stateOf = (doc, anchor = doc.length) => EditorState.create({ doc, selection: { anchor }, extensions });

/** The text after these keys, where `\n` is Enter. */
function typed(keys, state = stateOf("")) {
  let current = state;
  const dispatch = (transaction) => {
    current = transaction.state;
  };
  for (const key of keys) {
    if (key === "\n") insertNewlineAndIndent({ state: current, dispatch });
    else dispatch(current.update(current.replaceSelection(key), { userEvent: "input.type" }));
  }
  return current.doc.toString();
}

const FLOATS = ["2.", "255.", "1_0.", ".5", "2.5", "2.e3", "1e-3", "2.j", "-0.", "0x1f", "..."];
const OTHERS = [
  ...["x[1:]", "x[::2, 1.:]", "lambda: 2.", "lambda a, b=2.: a", "{1: 2., 'a': [3.]}", "f(2., k=1.)", "x.y"],
  ...["'a:'", '"(#"', "'it\\'s ['", "r'\\''", '"""a"(:"""', "b'\\\\'", "''", "1. if a else 2."],
  ...['f"{x:#x}("', "f'{x!r:>{w}} {{'", 'f"{d["("]:.2f}"', 'rf"\\{a[1:]}"', 'f"{a}}}"', '"{"'],
];
const value = fc.oneof(fc.constantFrom(...FLOATS), fc.constantFrom(...OTHERS));
const comment = fc.constantFrom("", "", " ", "  # so:", " # (it's", "  # 2.", " # \\");
const ending = (lines) => fc.tuple(lines, comment).map(([[...all], end]) => all.with(-1, all.at(-1) + end));

/** A line's `→` marks each level of indent that Enter must give it, and `·` each further column. */
const simple = ending(
  value.chain((it) =>
    fc.constantFrom(
      [`q = ${it}`],
      [`y = w, ${it}`],
      [`n: float = ${it}`],
      [`if a: b = ${it}`],
      [`assert ${it}`],
      ["# note:"],
      ["y = f(", `→${it},`, `→[${it}])`],
      [`y = f(${it},`, `······${it})`],
      ["y = {  # keys", "→1:", `→${it}}`],
      ["y = \\", `→${it}`],
      ["@decorated(2.)", "def g(): pass"],
    ),
  ),
);
const header = ending(
  value.chain((it) =>
    fc.constantFrom(
      [`if (${it}):`],
      ["while x > 2.:"],
      [`for i in 1., ${it}:`],
      [`def f(a=${it}) -> float:`],
      [`with f(${it},`, "·······2.) as g:"],
      ["class A:"],
    ),
  ),
);

test("a program that is typed with no indents of its own gets the right ones", () => {
  const part = fc.tuple(fc.array(simple, { maxLength: 2 }), header);
  fc.assert(
    fc.property(fc.array(part, { maxLength: 3 }), simple, (parts, last) => {
      const blocks = [...parts.map((each) => each.flat(2)), [...last, "end"]];
      const wanted = blocks
        .flatMap((lines, depth) => lines.map((line) => "→".repeat(depth) + line))
        .join("\n");
      assert.equal(typed(wanted.replace(/[→·]/g, "")), wanted.replaceAll("→", "    ").replaceAll("·", " "));
    }),
    { seed: 11, numRuns: 150 },
  );
});

test("clauses and closing brackets go back to their level", () => {
  for (const program of [
    "if a:\n    b = 2.\nelif c:\n    b = 3.\nelse:\n    b = 4.\n    c",
    "def f(x):\n    try:\n        return x / 255.\n    except E:\n        pass\n    finally:\n        y",
    "for i in a:\n    if i:\n        q = 2.\n    else:\n        q = 3.\nelse:\n    q",
    "match a:\n    case 1.:\n        case = 2.\n    case _:\n        b",
    "x = f(\n    [\n        2.,\n    ],\n)\ny",
    "if a:\n    s = '''(:\n    b'''\n    c",
  ])
    assert.equal(typed(program.replace(/^ +/gm, "")), program);
});

test("Enter keeps a level that the user chose, and splits a line well", () => {
  for (const [before, after] of [
    ["if a:\n    b = 2.\nc = 2.|", "if a:\n    b = 2.\nc = 2.\n"],
    ["if a:\n    b = 2.\n|", "if a:\n    b = 2.\n\n"],
    ["if a:\n    b = 2.\n# c|", "if a:\n    b = 2.\n# c\n"],
    ["if a:\n  b = 2.|\n  c", "if a:\n  b = 2.\n  \n  c"],
    ["if a:\n    b\n|c", "if a:\n    b\n\nc"],
    ["if a:\n    b\n|    c", "if a:\n    b\n\n    c"],
    ["if a:| b", "if a:\n    b"],
    ["f(|)", "f(\n    \n)"],
    ["f(2.,| 3.)", "f(2.,\n  3.)"],
  ])
    assert.equal(typed("\n", stateOf(before.replace("|", ""), before.indexOf("|"))), after);
});
