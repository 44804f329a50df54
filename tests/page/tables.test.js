import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_CELLS_AS_TEXT } from "../../www/files/packed.ts";
import { engine, tensorOf } from "./helpers/engine.js";
import { literal, read, refuses, remarks, runValues, TABLES } from "./helpers/samples.js";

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
    ["Ann,1\nBo,1,2\nCy,3,4\n", /Row 1 has 2 cells, but the others have 3/],
    ["a,b\n1,2\n3,4\n5\n", /Row 4 has 1 cell, but/],
    ["who,a\nAnn,1\nBo,2\nCy,absent\n", /Row 4 has "absent" in "a"/],
    ["x\nabout 1.5\n2\n3\n", /Row 2 has "about 1.5"/],
    ["\n\n", /no values/],
  ])
    refuses(() => read("t.csv", text), words);
});

/** Each case is a file with ` / ` between its lines, its values, and its whole note or a pattern for it. */
const CASES = [
  ["name,score / Ann,1 / Bo,2 / Cy,", "[1, 2, nan]", /"name", which holds text.* 1 missing value/],
  ["name,score / Ann, / Bo,2", "[nan, 2]", /^Columns: score\. Left out "name"/],
  ["Ann, / Bo,2 / Cy,3", "[nan, 2, 3]", /^Left out column 1/],
  ["name,score / Ann,1 / Bo,2 / Source: us,", "[1, 2]", /1 row below the table \("Source: us"\)/],
  ['x / 1.0 / "" / 3.0', "[1.0, nan, 3.0]", "Columns: x. 1 missing value became NaN."],
  ["1,2 / , / 5,6", "[[1, 2], [5, 6]]", "Left out 1 empty row."],
  ["1 /  / 3", "[1, 3]", "Left out 1 empty row."],
  [
    "100 200 300 / 400 500 600 / # end",
    "[[100, 200, 300], [400, 500, 600]]",
    'Left out 1 comment ("# end").',
  ],
  ["1 200 / 950 / 12 000", "[1200, 950, 12000]", /marks between thousands/],
  ["1,5 2,5 / 3,5 4,5", "[[1.5, 2.5], [3.5, 4.5]]", ""],
  ["#DIV/0!,１．５ / 2.75-,4", "[[nan, 1.5], [-2.75, 4]]", "1 missing value became NaN."],
  [`${"# note / ".repeat(300)}1,2`, "[[1, 2]]", /^Left out 300 comments/],
  ["1, 2 / 3, 4", "[[1, 2], [3, 4]]", ""],
  ["room,size / Room 101,5 / Room 102,6", "[5, 6]", /^Columns: size/],
  [
    '"x","y" / "1",1.5,2.5 / "2",3.5,4.5',
    "[[1.5, 2.5], [3.5, 4.5]]",
    "Columns: x, y. Left out column 1, which names the rows.",
  ],
  ['"x" / "1" 1.5 / "2" 3.5', "[1.5, 3.5]", /^Columns: x\. .*names the rows/],
  [",x / 0,1.5 / 1,3.5", "[1.5, 3.5]", /^Columns: x\. .*names the rows/],
  ...["1.5 2.5 a / 3.5 4.5 b", "1.5 2.5\ta / 3.5 4.5\tb", '1.5 2.5 "a, b" / 3.5 4.5 "c, d e"'].map((text) => [
    text,
    "[[1.5, 2.5], [3.5, 4.5]]",
    "Left out column 3, which holds text: a tensor has one dtype.",
  ]),
  ["n,ok / 5,TRUE / 6,FALSE", "[[5, 1], [6, 0]]", 'Columns: n, ok. True and false in "ok" became 1 and 0.'],
  ["who,ok / Ann,TRUE / Bo,false", "[True, False]", /^Columns: ok\. Left out "who"/],
  ["a,b / TRUE,false", "[[True, False]]", "Columns: a, b."],
  [
    "a,b / 12%,$1.20 / -0.7%,($3)",
    "[[0.12, 1.20], [-0.007, -3]]",
    /Percentages in "a".* currency signs in "b"/,
  ],
  ["on,n / 2024-01-31,1 / 2024-02-29,2", "[1, 2]", /"on", which holds dates/],
  ["#,x,y / 1,2,3", "[[1, 2, 3]]", "Columns: #, x, y."],
  ["# of items,price / 1,2.5", "[[1, 2.5]]", "Columns: # of items, price."],
  ["# in May, by Ann / 1,2", "[[1, 2]]", /^Left out 1 comment/],
  ["# 5,2 / 1,2", "[[1, 2]]", /^Left out 1 comment/],
  ["#ff0000,1 / #00ff00,2", "[1, 2]", /^Left out column 1/],
  ["kind,size / cat,1 / dog, / owl,NA", "[1, nan, nan]", /Left out "kind".*2 missing values became NaN/],
  ["a,b / NA,NA / 1,2", "[[nan, nan], [1, 2]]", /^Columns: a, b\. 2 missing/],
  ["a,b / m,kg / 1,2", "[[1, 2]]", /^Columns: a, b\. Left out 1 row under the header \("m, kg"\)/],
  ["who,a / ,- / Ann,1", "[1]", /1 row under the header/],
  ["x,1,2 / 0.5,3,4", "[[0.5, 3, 4]]", "Columns: x, 1, 2."],
  ["a / b / c / 42", '["a", "b", "c", "42"]', /read as strings/],
  ["a,b / c, / d,e / f,", '[["a", "b"], ["c", ""], ["d", "e"], ["f", ""]]', /^No column holds numbers/],
  [`${"a,".repeat(900)}1`, "[1]", /^Left out .{20,200} and 893 more/],
];
const fileOf = (lines) => `${lines.replaceAll(" / ", "\n")}\n`;

test("a table says what it left out, converted or filled in", () => {
  const wrong = CASES.flatMap(([lines, values, note]) => {
    const [found, said] = [literal("t.csv", fileOf(lines)), remarks("t.csv", fileOf(lines))];
    return found === values && (note.test?.(said) ?? said === note) ? [] : `${lines}: ${found} ${said}`;
  });
  assert.deepEqual(wrong, []);
});

test("a table that could be read another way offers it", () => {
  for (const [lines, label, other] of [
    ["2021,2022 / 1,2", "Make it the header", "[[1, 2]]"],
    ["Sales /  / who,2021,2022 / Ann,1,2", "Make it the header", "[[1, 2]]"],
    [",2021,2022 / 0,1,2", "Make it the header", "[[1, 2]]"],
    ["name / Ann", "Make it the header", '["Ann"]'],
    ["Ann,absent,3 / Bo,1,2", "Make it values", "[[nan, 3], [1, 2]]"],
    ["Ann 1,5 / Bo 2,5", "Split at spaces", "[1.5, 2.5]"],
    ["1 200 / 3 400", "Do not split at spaces", "[1200, 3400]"],
    ["1,200 / 3,400", "Read as one column", "[1200, 3400]"],
    ["Room 101 / Room 102", "Do not split at spaces", '["Room 101", "Room 102"]'],
  ]) {
    const { offer } = read("t.csv", fileOf(lines)).values[0];
    assert.equal(offer?.label, label, lines);
    assert.equal(literal("t.csv", fileOf(lines), offer.choices), other);
  }
  assert.equal(read("t.csv", TABLES.header).values[0].offer, undefined);
});

test("a first row is offered as the header only if it could be one", () => {
  for (const [lines, label] of [
    ["-0.104447,1.5 / 0.25,-2.75"],
    ["5.1,3.5,setosa / 4.9,3.0,setosa"],
    ["0,0,1 / 1,0,1"],
    ["1,2.5 / 3,4"],
    ["true,false / false,true"],
    ["2021,2022 / 0.5,0.25", "Make it the header"],
    ["0.1,0.5 / 12,40 / 7,31", "Make it the header"],
  ])
    assert.equal(read("t.csv", fileOf(lines)).values[0].offer?.label, label, lines);
});

test("a large table is kept as bytes, and each dtype gives the tensor that its text would", () => {
  const contents = (values, dtype) => {
    const result = runValues(dtype ? { ...values, args: { dtype } } : values);
    if (!result.ran) return;
    const { dtype: actual, bytes } = engine.contents(tensorOf(result));
    return [actual, Buffer.from(bytes.subarray(0, 256)).toString("hex")];
  };
  for (const [row, stored] of [
    ["0.1234567890123456,-0,-0.0,NaN,16777217,1e-50,1.00048828125001,1.00390625001", "float64"],
    ["1,-2,300,16777217,2147483647,-2147483648,0,2049", "int32"],
    ["9007199254740993,-9223372036854775808,1,2,3,4,5,6", "int64"],
    ["true,false,true,false,true,false,true,true", "bool"],
  ]) {
    const [small, large] = [4, MOST_CELLS_AS_TEXT / 8 + 1].map(
      (rows) => read("t.csv", `${row}\n`.repeat(rows)).values[0],
    );
    assert.equal(large.data.dtype, stored);
    for (const dtype of [
      "",
      "float16",
      "bfloat16",
      "float32",
      "float64",
      "complex128",
      "uint8",
      "int32",
      "int64",
      "uint64",
    ]) {
      const expected = contents(small, dtype);
      assert.ok(expected || dtype, "the text itself is refused");
      if (!expected) continue;
      const [actual, start] = contents(large, dtype);
      assert.deepEqual([actual, start.slice(0, expected[1].length)], expected, `${stored} as ${dtype}`);
    }
  }
  for (const cell of ["1e39", "18446744073709551615", "word"])
    assert.equal(typeof read("t.csv", `${cell}\n`.repeat(MOST_CELLS_AS_TEXT + 1)).values[0].data, "string");
  const lists = read("a.json", JSON.stringify(Array(MOST_CELLS_AS_TEXT).fill([1, 2.5]))).values[0];
  assert.deepEqual([lists.data.dtype, lists.data.shape], ["float64", [MOST_CELLS_AS_TEXT, 2]]);
});
