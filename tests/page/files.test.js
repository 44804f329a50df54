import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { writeCsv } from "../../www/files/csv.ts";
import { writeScript } from "../../www/files/programs.ts";
import { checkSize, readFile } from "../../www/files/read.ts";
import { tokensOf } from "../../www/notebook/markup/markdownTokens.ts";
import { engine, numbersOf, run, source, tensorOf, textsOf } from "./helpers/engine.js";
import { throughNotebook } from "./helpers/jupyter.js";
import { literal, read, refuses, remarks, runValues, sample } from "./helpers/samples.js";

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
  refuses(() => read("a.json", "{1: [2]}"), /not valid JSON/);
  refuses(() => read("a.json", "[NaN, 01]"), /not valid JSON: Unexpected number/);
});

test("JSON loses no record and no key without a word", () => {
  assert.equal(literal("a.json", '[{"a": 1}, {"a": 3, "b": 4}]'), "[[1, nan], [3, 4]]");
  assert.equal(literal("a.json", '[{"2021": 1, "2022": 2}]'), "[[1, 2]]");
  assert.equal(literal("a.json", '[{"name": "# one"}, {"name": "b"}]'), '["# one", "b"]');
  assert.match(remarks("a.json", '{"x": [1], "scale": 2}'), /Left out "scale"/);
  refuses(() => read("a.json", "[{}]"), /no values/);
});

test("a field of JSON records gives its values, or the true reason for leaving it out", () => {
  const records = [0, 1].map((n) => ({ n, ok: n > 0, at: [n, 5], tags: Array(n).fill(1), more: { n } }));
  const [table, lists] = read("a.json", JSON.stringify(records)).values;
  assert.equal(table.data, "[[0, 0],\n [1, 1]]");
  assert.deepEqual(table.remarks, [
    "Columns: n, ok.",
    'Left out "tags" and "more", which hold objects or uneven lists.',
    'Left out "at", whose lists have a step of their own.',
    'True and false in "ok" became 1 and 0.',
  ]);
  assert.deepEqual([lists.name, lists.data], ["at", "[[0, 5], [1, 5]]"]);
  assert.equal(literal("a.json", '[{"at": [1]}, {"at": [2]}]'), "[[1], [2]]");
  assert.equal(remarks("a.json", "[1, null]"), "1 missing value became NaN.");
  assert.match(remarks("a.json", '{"x": [1], "x": [2]}'), /key that comes twice/);
  assert.equal(remarks("a.json", '{"x": ["a:b", "1:"]}'), "");
});

test("a string of many megabytes is read, and nesting without end is refused", () => {
  const long = "a\n".repeat(4e6);
  assert.ok(read("a.json", JSON.stringify([long])).values[0].data === JSON.stringify([long]));
  assert.equal(read("a.py", `x = """${long}"""`).cells.length, 1);
  refuses(() => read("a.json", "[".repeat(1e6)), /nested more than 254 deep/);
  refuses(() => read("a.py", "# %%\nx\n".repeat(1e5)), /more than 1,000 cells/);
});

test("a file past its limit is refused from its first bytes", () => {
  const check = (name, size, start) => checkSize({ name, size, type: "" }, Buffer.from(start, "latin1"));
  refuses(() => check("a.csv", 21e6, "1,2"), /21 MB, and the limit for this kind of file is 20 MB/);
  refuses(() => check("a.npy", 257e6, "\x93NUMPY"), /limit for this kind of file is 256 MB/);
  refuses(() => check("a.xlsx", 100, "PK\x03\x04"), /archive/);
  assert.doesNotThrow(() => check("a.tensorpad.json", 256e6, '{"cells"'));
});

/** NumPy saved 0 to 5 in shape [2, 3] as each of these. A name is the dtype, the byte order and the layout. */
for (const name of readdirSync(new URL("samples/npy", import.meta.url))) {
  test(`NumPy's ${name} opens`, () => {
    const file = sample(`npy/${name}`);
    const result = runValues(readFile(name, file).values[0]);
    const tensor = tensorOf(result);
    const dtype = name.split("-")[0].replace(/bytes|str$/, "string");
    assert.deepEqual([tensor.dtype, tensor.shape], [dtype, [2, 3]]);
    const firstDigits = textsOf(result).map((text) => text.match(/\d|True|False/)[0]);
    assert.equal(firstDigits.join(" "), dtype === "bool" ? "False True True True True True" : "0 1 2 3 4 5");
    if (dtype !== "string" && name.endsWith("little-C.npy"))
      assert.deepEqual(Buffer.from(engine.npy(tensor)), file);
  });
}

test("a .npy that TensorFlow cannot hold, or that is cut short, is refused", () => {
  const file = sample("npy/int64-little-C.npy");
  const changed = (from, to) => Buffer.from(file.toString("latin1").replace(from, to), "latin1");
  refuses(() => readFile("a.npy", file.subarray(0, -1)), /needs 48 bytes, and 47 follow/);
  refuses(() => readFile("a.npy", changed("<i8", "|O8")), /pickled/);
  refuses(() => readFile("a.npy", changed("(2, 3), }          ", "(9999999999, 0), } ")), /too large/);
  refuses(() => readFile("a.npy", changed("'<i8', ", "'<i8x',")), /of type <i8x/);
  refuses(() => readFile("a.npy", changed("(2, 3), ", "(2,, 3),")), /header is damaged/);
  const deep = changed("(2, 3)", `(${"1,".repeat(255)})`);
  deep.writeUInt16LE(deep.indexOf("\n", 10) - 9, 8);
  refuses(() => readFile("a.npy", deep), /more than 254 axes/);
});

test("a .npz gives a constant for each array, under its name", () => {
  const file = sample("../../package/files/compressed.npz");
  checkSize({ name: "a.NPZ", size: 100e6, type: "" }, file);
  const found = new Map(readFile("a.NPZ", file).values.map((values) => [values.name, values]));
  assert.equal(found.size, 16);
  assert.deepEqual(numbersOf(runValues(found.get("int16"))), [0, 1, 2, 3, 4, 5]);
  assert.deepEqual(tensorOf(runValues(found.get("text"))).dtype, "string");
  refuses(() => readFile("a.npz", file.subarray(0, -30)), /damaged or cut short/);
  refuses(() => readFile("a.npz", Buffer.from("1,2")), /not a .npz file/);
  refuses(() => readFile("a.npz", Buffer.from("PK\x05\x06".padEnd(22, "\0"))), /no arrays/);
});

test("an empty .npy of strings keeps its dtype and shape", () => {
  const file = sample("npy/str-big-C.npy").toString("latin1").replace("(2, 3)", "(0, 3)").slice(0, 128);
  const { dtype, shape } = tensorOf(runValues(readFile("a.npy", Buffer.from(file, "latin1")).values[0]));
  assert.deepEqual([dtype, shape], ["string", [0, 3]]);
});

test("half of a surrogate pair in a .npy becomes a replacement character", () => {
  const file = Buffer.from(sample("npy/str-big-C.npy"));
  file.writeUInt32BE(0xde00, 128);
  assert.match(readFile("a.npy", file).values[0].data, /^\[\["\ufffd", "1"/);
});

test("a .npy may have double quotes in its header, and more after its array", () => {
  const file = sample("npy/int64-little-C.npy").toString("latin1");
  const [values] = readFile("a.npy", Buffer.from(file.replaceAll("'", '"') + file, "latin1")).values;
  assert.deepEqual(numbersOf(runValues(values)), [0, 1, 2, 3, 4, 5]);
  assert.deepEqual(values.remarks, ["Left out 176 bytes after the first array."]);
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
  assert.deepEqual(throughNotebook(cells), cells);
  refuses(() => read("a.ipynb", '{"nbformat": 3}'), /format 4/);
});

test("a script keeps its cells' titles, and is split neither in a string nor at a magic", () => {
  assert.deepEqual(
    read("a.py", sample("script.py.txt")).cells.map(({ source }) => source),
    [
      "import tensorflow as tf",
      "# Title\n\nWords",
      '# Make a tensor\nx = tf.constant("""a\n# %%\nb""")  # it\'s one string',
      "# %%time\nprint(x, 'é')",
    ],
  );
  refuses(() => read("a.py", Buffer.from("x = 'é'", "latin1")), /not UTF-8/);
  refuses(() => read("a.py", "\n"), /no code/);
});

/** nbformat wrote the sample. */
test("a notebook opens under any name, and with types of cell that are not known", () => {
  const notebook = JSON.parse(sample("notebook.ipynb"));
  notebook.cells.push({ cell_type: "future", metadata: {} });
  assert.deepEqual(
    read("a.ipynb.json", JSON.stringify(notebook)).bundle.doc.cells.map(
      ({ kind, source }) => `${kind} ${source}`,
    ),
    ["markdown # Title\n\nWords", "code x = 1\nx", "raw as it is", "code ", "markdown "],
  );
});

test("Markdown that is too deep or too dense to draw is shown as typed", () => {
  for (const text of [
    ">".repeat(15_000),
    "> ".repeat(100),
    "*a ".repeat(5000),
    `- a${"\n b".repeat(5000)}`,
    `a${"*".repeat(15_000)}b`,
  ])
    assert.deepEqual(tokensOf(text), [{ type: "code", raw: text, text }]);
});
