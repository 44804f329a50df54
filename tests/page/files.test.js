import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { InputError } from "../../www/common/problems.ts";
import { readBundle, writeBundle } from "../../www/document/bundle.ts";
import { newDocument } from "../../www/document/format.ts";
import { decodeLink, encodeLink } from "../../www/document/link.ts";
import { writeCsv } from "../../www/files/csv.ts";
import { writeNpy } from "../../www/files/npy.ts";
import { writeNotebook, writeScript } from "../../www/files/programs.ts";
import { readFile } from "../../www/files/read.ts";
import { engine, numbersOf, run, runBundle, source, tensorOf, textsOf } from "./engine.js";

const sample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url));
const read = (name, text) => readFile(name, Buffer.from(text));
const literal = (name, text) => read(name, text).values[0].data.replace(/\s+/g, " ");
const refuses = (action, words) =>
  assert.throws(action, (error) => error instanceof InputError && words.test(error.message));

const TABLES = {
  clean: "1.5,2\n-3.25,1200\n",
  header: "a,b\n1.5,2\n-3.25,1200",
  "Excel in German": "\ufeffa;b\r\n1,5;2\r\n-3,25;1.200\r\n",
  "a title, empty rows and a footnote":
    "Marks, by term, 2024\n\n,\na,b\n1.5,2\n,\n-3.25,1200\n\nSource: us\n",
  "a padded title and an empty column": ";Marks;;\n;a;b;\n;1,5;2;\n;-3,25;1 200;\n",
  "a declared separator": "sep=|\na|b\n1.5|2\n-3.25|1200\n",
  "tabs, spaces and a true minus": "a\tb\r 1.5 \t2\r−3.25\t+1200\r",
  "quotes and thousands": '"a","b"\n"1.5","2"\n"-3.25","1,200"\n',
  "labels and totals": "who,a,b\nAnn,1.5,2\nBo,-3.25,1200\nTotal,-1.75,1202\n",
  "an unused column and an accountant's negative": "a,unused,b\n1.5,,2\n(3.25),,1200\n",
  pandas: ",0,1\n0,1.5,2\n1,-3.25,1200\n",
  savetxt: "# a b\n1.5 2\n-3.25  1200\n",
};

for (const [variant, text] of Object.entries(TABLES)) {
  test(`a table reads the same with ${variant}`, () =>
    assert.equal(literal("t.CSV", text), "[[1.5, 2], [-3.25, 1200]]"));
}

test("a table that is ambiguous or broken names the row and the cause", () => {
  for (const [text, words] of [
    ["a;b\n1.234;5\n", /"1.234" in row 2 could be a decimal/],
    ["a;b\n1,5;2\n2.5;3\n", /points \("2.5" in row 3\) with decimal commas \("1,5" in row 2\)/],
    ["price\n1,5\n2,25\n", /row 2 could be two numbers or one/],
    ["a,b\n1,2\n\n3,x\n5,6\n", /Row 4 has "x" in "b"/],
    ["1,2\n3,4,5\n6,7\n", /Row 2 has 3 cells, but the others have 2/],
    ['1,2\n"3,4\n', /Row 2 opens a quotation mark/],
    [Buffer.from("\ufeff1,2", "utf16le"), /not UTF-8/],
    ["\n\n", /no values/],
  ])
    refuses(() => read("t.csv", text), words);
});

test("a table says what it left out or filled in", () => {
  const [{ data, remarks }] = read("t.csv", "kind,size\ncat,1\ndog,\nowl,NA\n").values;
  assert.equal(data, "[1, nan, nan]");
  assert.match(remarks.join(" "), /Left out "kind".*2 missing values became NaN/);
  assert.equal(literal("t.csv", "a,b\nTRUE,false\n"), "[[True, False]]");
});

test("JSON keeps its numbers' digits", () => {
  assert.equal(
    literal("a.json", '[[1.0, 9007199254740993], [null, NaN], ["1", true]]'),
    '[[1.0, 9007199254740993], [nan, nan], ["1", True]]',
  );
  assert.equal(literal("a.json", '[{"a": 1, "b": 2.5}, {"b": 4, "a": 3}]'), "[[1, 2.5], [3, 4]]");
  assert.deepEqual(
    read("a.json", '{"x": [1], "y": [2]}').values.map(({ name }) => name),
    ["x", "y"],
  );
  refuses(() => read("a.json", "[1,"), /not valid JSON/);
});

/** NumPy saved 0 to 5 in shape [2, 3] as each of these. A name is the dtype, the byte order and the layout. */
for (const name of readdirSync(new URL("samples/npy", import.meta.url))) {
  test(`NumPy's ${name} opens`, () => {
    const file = sample(`npy/${name}`);
    const [{ data }] = readFile(name, file).values;
    const doc = newDocument({ steps: [{ name: "x", op: "constant", file: { key: name, name } }] });
    const [result] = runBundle({ doc, attachments: new Map([[name, data]]) });
    const tensor = tensorOf(result);
    const dtype = name.split("-")[0].replace(/bytes|str$/, "string");
    assert.deepEqual([tensor.dtype, tensor.shape], [dtype, [2, 3]]);
    const firstDigits = textsOf(result).map((text) => text.match(/\d|True|False/)[0]);
    assert.equal(firstDigits.join(" "), dtype === "bool" ? "False True True True True True" : "0 1 2 3 4 5");
    if (dtype !== "string" && name.endsWith("little-C.npy"))
      assert.deepEqual(Buffer.concat(writeNpy(engine.contents(tensor))), file);
  });
}

test("a .npy that TensorFlow cannot hold, or that is cut short, is refused", () => {
  const file = sample("npy/int64-little-C.npy");
  const changed = (from, to) => Buffer.from(file.toString("latin1").replace(from, to), "latin1");
  refuses(() => readFile("a.npy", file.subarray(0, -1)), /needs 48 bytes, and 47 follow/);
  refuses(() => readFile("a.npy", changed("<i8", "|O8")), /pickled/);
  refuses(() => readFile("a.npy", changed("(2, 3), }          ", "(9999999999, 99), }")), /cut short/);
});

test("an exported CSV holds no formula, and numbers come back as they were", async () => {
  const csv = async (value) =>
    (await writeCsv(tensorOf(run([["x", "constant", { value }]])[0]), source)).join("");
  assert.equal(await csv('[["=1+1", "@a\\nb"], [" -2", "ok"]]'), `\ufeff"'=1+1","'@a\nb"\r\n"' -2","ok"\r\n`);
  const value = read("x.csv", await csv("[[-1.5, 1e-8], [3, 1.234]]")).values[0].data;
  assert.deepEqual(numbersOf(run([["x", "constant", { value }]])[0]), [-1.5, 1e-8, 3, 1.234]);
});

test("cells survive a script and a notebook", () => {
  const cells = [
    { kind: "markdown", source: "# Title\n\nWords" },
    { kind: "code", source: "x = 1\n\nprint(x)" },
  ];
  assert.deepEqual(read("a.py", `\ufeff${writeScript(cells).replaceAll("\n", "\r\n")}`).cells, cells);
  assert.deepEqual(read("a.ipynb", writeNotebook(cells)).cells, cells);
  refuses(() => read("a.ipynb", '{"nbformat": 3}'), /format 4/);
});

test("a version 1 document still opens, as a file and through a link", async () => {
  const { bundle } = readFile("a.json", sample("version-1.tensorpad.json"));
  for (const { doc, attachments } of [bundle, await decodeLink(await encodeLink(bundle))]) {
    assert.deepEqual(numbersOf(runBundle({ doc, attachments }).at(-1)), [11, 22]);
    assert.deepEqual(
      doc.cells.map(({ kind }) => kind),
      ["markdown", "code"],
    );
  }
});

test("every cut or changed link is refused", async () => {
  const link = await encodeLink({ doc: newDocument({ title: "A title" }), attachments: new Map() });
  for (let at = 0; at < link.length - 1; at++) {
    await assert.rejects(decodeLink(link.slice(0, at)), InputError);
    if (at < link.length - 8)
      await assert.rejects(
        decodeLink(link.slice(0, at) + (link[at] === "A" ? "g" : "A") + link.slice(at + 1)),
        InputError,
      );
  }
});

test("a stranger's document cannot name the data of a saved one", () => {
  const { doc } = readBundle(
    JSON.parse(
      writeBundle({
        doc: newDocument({ steps: [{ op: "constant", file: { key: "mine", name: "a" } }] }),
        attachments: new Map(),
      }),
    ),
  );
  assert.notEqual(doc.steps[0].file.key, "mine");
  refuses(() => readBundle({ tensorpad: 1, steps: [{ op: 3 }] }), /damaged at "steps.0.op"/);
});
