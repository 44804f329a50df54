// Each target has inputs to start from, and a check that throws unless its reader lost nothing.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { InputError } from "../../../www/common/problems.ts";
import { writeBundle } from "../../../www/document/bundle.ts";
import { toStored } from "../../../www/document/format.ts";
import { decodeLink } from "../../../www/document/link.ts";
import { writeNotebook } from "../../../www/files/jupyter.ts";
import { writeScript } from "../../../www/files/programs.ts";
import { readFile } from "../../../www/files/read.ts";
import { tokensOf } from "../../../www/notebook/markup/markdownTokens.ts";
import { FORMULA_MARK, withoutFormulas } from "../../../www/notebook/markup/setAside.ts";
import { elementBytes, sizeOf } from "../../../www/tensors/layout.ts";
import { engine, run, runBundle, tensorOf } from "../helpers/engine.js";
import { decodeImage } from "../helpers/images.js";
import { runValues, SAMPLES, sample, TABLES } from "../helpers/samples.js";
import { pick, utf8 } from "./mutate.js";

const seedFrom = (name) => sample(name).toString("latin1");
const DOCUMENT = seedFrom("version-1/document.tensorpad.json");
const LINK = seedFrom("version-1/link.txt").trim().replace("#doc=", "");

/** Whatever a document holds, its exported program is well formed and calls only what its steps do. */
function checkProgram() {
  engine.program("Python");
  const [, ...passages] = engine.program("JavaScript");
  const code = passages.map((passage) => passage.code).join("\n");
  new Function(code);
  assert.ok(!/^[^/]*\bx\(/m.test(code.replace(/"(?:[^"\\]|\\.)*"/g, "")), "text became code");
}

function checkBundle(bundle) {
  const content = ({ doc, attachments }) =>
    JSON.stringify(toStored(doc), (key, value) => {
      if (key === "cells") return value.map(({ id: _, ...cell }) => cell);
      return key === "key" || key === "attachments" ? attachments.get(value) : value;
    });
  const again = readFile("a.json", Buffer.from(writeBundle(bundle))).bundle;
  assert.ok(content(again) === content(bundle), "saving changed the document");
  assert.equal(runBundle(bundle).length, bundle.doc.steps.length);
  checkProgram();
}

/** The core may refuse what a reader found, as TensorFlow would, but must be able to read it. */
function checkValues(values) {
  assert.ok(values.remarks.join(" ").length < 2000, "the remarks are too long to read");
  const result = runValues(values);
  assert.ok(result.ran || !/Syntax/.test(result.failure.class), result.failure?.message);
  return result;
}

/** The page survives a decoder's panic, but the core, which is to share the decoders, would not. */
function decodeWithoutTrap(bytes) {
  try {
    return decodeImage(bytes);
  } catch (error) {
    assert.ok(!error.cause, "a decoder panicked");
    throw error;
  }
}

const lettersOf = (tokens) =>
  tokens
    .map(({ raw }) => raw)
    .join("")
    .replace(/[^A-Za-z]/g, "").length;

export const TARGETS = {
  document: {
    seeds: [DOCUMENT, seedFrom("version-2/document.tensorpad.json")],
    isJson: true,
    check(bytes) {
      const { bundle } = readFile("a.tensorpad.json", bytes);
      if (bundle) checkBundle(bundle);
    },
  },
  link: {
    seeds: [LINK],
    words: ["%20", "=", "AAAA"],
    async check(bytes, random) {
      // Half of the time the link is sound, and what it unpacks to is not.
      const text = random(2) ? bytes.toString("latin1") : deflateSync(bytes).toString("base64url");
      assert.equal((await decodeLink(text)).doc.title, JSON.parse(DOCUMENT).title);
    },
  },
  ipynb: {
    seeds: [seedFrom("notebook.ipynb"), seedFrom("course.ipynb")],
    isJson: true,
    check(bytes) {
      const { bundle } = readFile("a.ipynb", bytes);
      const { cells } = bundle.doc;
      const sources = JSON.parse(new TextDecoder().decode(bytes)).cells.flatMap(({ source }) => source ?? "");
      assert.ok(cells.map(({ source }) => source).join("") === sources.join(""), "a cell's text was lost");
      const written = writeNotebook(bundle);
      assert.ok(
        writeNotebook(readFile("a.ipynb", Buffer.from(written)).bundle) === written,
        "saving changed it",
      );
    },
  },
  py: {
    seeds: [seedFrom("script.py.txt")],
    words: ["# %%", "\n# %% ", "[markdown]", "\n#%%\n", "'''"],
    check(bytes) {
      // All but the characters that marks are made of.
      const words = (text) => text.replace(/[\s#%[\]markdown]/g, "");
      const { cells } = readFile("a.py", bytes);
      const whole = words(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
      assert.ok(words(cells.map(({ source }) => source).join("\n")) === whole, "some of the script was lost");
      assert.ok(words(writeScript(cells)) === whole, "some of the cells were lost");
    },
  },
  npy: {
    seeds: readdirSync(new URL("npy", SAMPLES)).map((name) => seedFrom(`npy/${name}`)),
    words: ["0, ", "1, ", "True", "U", "S", "<f8", "L"],
    check(bytes, random) {
      // The header's length is mostly kept true, or hardly a change would get past it.
      const end = bytes.indexOf("\n", 10) - 9;
      if (random(8) && end > 0 && end < 65_536) bytes.writeUInt16LE(end, 8);
      const [values] = readFile("a.npy", bytes).values;
      const result = checkValues(values);
      assert.ok(result.ran, result.failure?.message);
      const shapes = [...bytes.toString().matchAll(/shape["']\s*:\s*\(([^()]*)\)/g)];
      const stated = shapes.map(([, sizes]) => String((sizes.match(/\d+/g) ?? []).map(Number)));
      assert.ok(stated.includes(String(tensorOf(result).shape)), "the shape is not the header's");
    },
  },
  csv: {
    seeds: Object.values(TABLES).map(utf8),
    words: ["sep=;\n", "Total", "NA", "1,234", "1.234", "TRUE", "# ", "2021,2022\n", "%", "$", '""'],
    check(bytes, random) {
      const [first] = readFile("a.csv", bytes).values;
      const values =
        first.offer && random(4) === 0 ? readFile("a.csv", bytes, first.offer.choices).values[0] : first;
      const result = checkValues(values);
      const { rows, columns } = values.account;
      const width = columns.filter(({ fate }) => fate === "kept").length;
      if (result.ran)
        assert.deepEqual(tensorOf(result).shape, width > 1 ? [rows.kept.count, width] : [rows.kept.count]);
      const text = new TextDecoder().decode(bytes);
      // Quotation marks can hold a line's end.
      if (text.includes('"')) return;
      const lines = text
        .replace(/\r+\n?/g, "\n")
        .replace(/\n *$/, "")
        .split("\n");
      const counted = Object.values(rows).reduce((sum, { count }) => sum + count, 0);
      assert.ok(
        counted === lines.length || (counted === lines.length + 1 && text.endsWith(" ")),
        "a row is not accounted for",
      );
    },
  },
  image: {
    seeds: readdirSync(new URL("images", SAMPLES)).map((name) => seedFrom(`images/${name}`)),
    check(bytes) {
      const { dtype, shape, bytes: pixels } = decodeWithoutTrap(bytes)?.data ?? {};
      if (!pixels) throw new InputError("It is left to the browser.");
      assert.equal(pixels.length, sizeOf(shape) * elementBytes(dtype));
    },
  },
  json: {
    seeds: [
      "[[1.0, 2e3], [-3, null]]",
      '{"x": [1, NaN], "y": ["a\\n", "b"], "n": 2}',
      '[{"a": 1, "b": 2.5}, {"b": 4, "a": 3}]',
    ],
    words: ['"a": ', '"2021": ', "{}", "true", "null", ', {"a": 7}', "Infinity"],
    check(bytes) {
      const found = readFile("a.json", bytes).values;
      const [result] = found.map(checkValues);
      const data = JSON.parse(new TextDecoder().decode(bytes).replace(/Infinity|NaN/g, "0"));
      const remarks = found.flatMap((values) => values.remarks).join(" ");
      if (/Left out/.test(remarks)) return;
      if (Array.isArray(data))
        assert.ok(!result.ran || tensorOf(result).shape[0] === data.length, "a row was lost");
      else
        assert.equal(
          found.length,
          Math.max(1, typeof data === "object" && Object.keys(data ?? {}).length),
          "a key was lost",
        );
    },
  },
  typed: {
    seeds: [
      "[[1, 2], [3, 4]]",
      "[x, top.values]",
      "{p: [1, 2], 'a': x}",
      "(x, x)",
      "parts[-1]",
      "2x3",
      "1\t2\n3\t4",
      'b"a\\x00"',
      "0, 1:3",
      "[1+2j, -inf]",
    ],
    words: ["x", "p", "top.", ".shape", "[0]", "...", "True", "?", "x("],
    check(bytes, random) {
      const text = bytes.toString();
      const step = pick(random, [
        ["constant", { value: text }],
        ["constant", { value: "1", dtype: text }],
        ["Variable", { initial_value: "1", name: text }],
        ["stack", { values: text }],
        ["reshape", { tensor: "x", shape: text }],
        ["index", { tensor: "x", at: text }],
        ["Session.run", { fetches: "x", feed_dict: text }],
        ["compat.v1.placeholder", { dtype: "float32" }, { feed: text }],
      ]);
      const before = [
        ["x", "constant", { value: "[[1, 2], [3, 4]]" }],
        ["top", "math.top_k", { input: "x" }],
        ["parts", "unstack", { value: "x" }],
        ["p", "compat.v1.placeholder", { dtype: "int32" }],
      ];
      const results = run([...before, ["y", ...step]], pick(random, ["eager", "graph"]));
      const { ran, status, failure } = results.at(-1);
      assert.ok(results[0].ran && (ran || status || failure.message), "the step says nothing");
      checkProgram();
    },
  },
  markdown: {
    // A longer text is not lexed.
    longRun: 19_000,
    seeds: [
      "# Title\n\nSome *words*, `code` and a [link](https://example.org).\n\n> quoted\n\n- one\n  1. two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```py\nx\n```\n<b>c</b> ~~d~~ ![e](f)",
    ],
    words: [
      "> ",
      "- ",
      "**",
      "*a ",
      "[a](",
      "![",
      "<a ",
      "```",
      "1. ",
      "~~",
      "&amp;",
      "a@b.",
      "www.",
      "$",
      "$$",
      "\\begin{a}",
      "`",
    ],
    check(bytes) {
      const text = bytes.toString();
      const { text: rest, formulas } = withoutFormulas(text);
      assert.ok(
        rest.replace(FORMULA_MARK, (_, at) => formulas[at]?.source) === text,
        "a formula was changed",
      );
      assert.ok(lettersOf(tokensOf(text)) >= lettersOf([{ raw: text }]), "some of the text was lost");
    },
  },
};
