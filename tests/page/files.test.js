import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { writeCsv } from "../../www/files/csv.ts";
import { writeNpy } from "../../www/files/npy.ts";
import { writeNotebook, writeScript } from "../../www/files/programs.ts";
import { checkSize, readFile } from "../../www/files/read.ts";
import { tokensOf } from "../../www/notebook/markdownTokens.ts";
import { engine, numbersOf, run, runValues, source, tensorOf, textsOf } from "./helpers/engine.js";
import { read, refuses, sample, TABLES } from "./helpers/samples.js";

const literal = (name, text) => read(name, text).values[0].data.replace(/\s+/g, " ");
const remarks = (name, text) => read(name, text).values[0].remarks.join(" ");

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
    ["about 1,2\n3,4\n", /Row 1 has "about 1"/],
    ["\n\n", /no values/],
  ])
    refuses(() => read("t.csv", text), words);
});

test("a table says what it left out or filled in", () => {
  for (const [text, values, words] of [
    ["kind,size\ncat,1\ndog,\nowl,NA\n", "[1, nan, nan]", /Left out "kind".*2 missing values became NaN/],
    ["a,b\nNA,NA\n1,2\n", "[[nan, nan], [1, 2]]", /^Columns: a, b\. 2 missing/],
    ["kind,size\ncat,\ndog,3\n", "[nan, 3]", /^Columns: size\./],
    ["a,b\nm,kg\n1,2\n", "[[1, 2]]", /^Skipped 1 row under the header\. Columns: a, b/],
    ["who,a\n,-\nAnn,1\n", "[1]", /^Skipped 1 row under the header/],
    ["# 5,2\n1,2\n", "[[1, 2]]", /^Skipped 1 row/],
    ["x,1,2\n0.5,3,4\n", "[[0.5, 3, 4]]", /^Columns: x, 1, 2/],
    ["a,b\nTRUE,false\n", "[[True, False]]", /^Columns: a, b/],
    [`${"a,".repeat(900)}1\n`, "[1]", /^Left out .{20,200} and 893 more/],
  ]) {
    assert.equal(literal("t.csv", text), values);
    assert.match(remarks("t.csv", text), words);
  }
});

test("a first row that is read as values can be made the header", () => {
  for (const [text, headed] of [
    ["2021,2022\n1,2\n", "[[1, 2]]"],
    ["Sales\n\nwho,2021,2022\nAnn,1,2\n", "[[1, 2]]"],
    [",2021,2022\n0,1,2\n", "[[1, 2]]"],
    ["name\nAnn\n", '["Ann"]'],
  ])
    assert.equal(read("t.csv", text).values[0].firstRow.asHeader().data, headed);
  assert.equal(read("t.csv", TABLES.header).values[0].firstRow, undefined);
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
      assert.deepEqual(Buffer.concat(writeNpy(engine.contents(tensor))), file);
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
  const deep = Buffer.concat(writeNpy({ dtype: "int8", shape: Array(255).fill(1), bytes: Uint8Array.of(1) }));
  refuses(() => readFile("a.npy", deep), /more than 254 axes/);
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
  assert.deepEqual(read("a.ipynb", writeNotebook(cells)).cells, cells);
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
    read("a.ipynb.json", JSON.stringify(notebook)).cells.map(({ kind, source }) => `${kind} ${source}`),
    ["markdown # Title\n\nWords", "code x = 1\nx", "markdown as it is", "code ", "markdown "],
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
