// Every row and column of a table is in the tensor, or is counted in the note with its true reason.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { read } from "./helpers/samples.js";

const LABELS = ["Ann", "Bo Li", "Cy, Jr", 'the "one"', "Zoë", "#4", "B-52"];
const NAMES = ["size", "mass (kg)", "x1", "rate", "cost", "kind", "when"];

const hundredths = (n, mark) => (n / 100).toFixed(2).replace(".", mark);

/** Of a whole number, each kind of column makes a cell and the value that it stands for. */
const KINDS = {
  whole: { cell: (n) => [String(n), n] },
  decimal: { cell: (n, mark) => [hundredths(n, mark), n / 100] },
  percent: { cell: (n) => [`${n}%`, n / 100], conversion: "percentages", said: /Percentages/ },
  money: {
    cell: (n, mark) => [`$${hundredths(n, mark)}`, n / 100],
    conversion: "currency",
    said: /currency/,
  },
  truth: { cell: (n) => [n % 2 ? "TRUE" : "FALSE", Math.abs(n % 2)], conversion: "truths", said: /1 and 0/ },
  label: { cell: (n) => [LABELS.at(n % LABELS.length)], fate: "text", said: /holds? text/ },
  date: { cell: (n) => [`2024-03-1${Math.abs(n % 10)}`], fate: "dates", said: /dates/ },
};

const sometimes = (...options) => fc.constantFrom(undefined, undefined, ...options);
const places = fc.array(fc.nat(8), { maxLength: 2 });
const recipes = fc.record({
  separator: fc.constantFrom(",", ";", "\t", "|", " "),
  mark: fc.constantFrom(".", ","),
  ending: fc.constantFrom("\n", "\r\n"),
  quotesAll: fc.boolean(),
  before: fc.array(fc.constantFrom(...Object.keys(KINDS)), { maxLength: 2 }),
  after: fc.array(fc.constantFrom(...Object.keys(KINDS)), { maxLength: 2 }),
  rows: fc.array(fc.array(fc.option(fc.integer({ min: -999, max: 999 })), { minLength: 5, maxLength: 5 }), {
    minLength: 3,
    maxLength: 7,
  }),
  gap: fc.constantFrom("", "NA"),
  header: fc.constantFrom(undefined, "plain", "plain", "hash", "pandas", "R"),
  title: sometimes("Marks", "Marks by term in 2024"),
  footnote: sometimes("Source: our survey", "Printed today"),
  isPadded: fc.boolean(),
  hasTotals: fc.boolean(),
  comments: places,
  blanks: places,
});

/** The file, and what is known to be in it. */
function tableFrom(recipe) {
  const { separator, header, title, footnote } = recipe;
  const kinds = [...recipe.before, "decimal", ...recipe.after].map((name) => KINDS[name]);
  const hasRowNames = header === "pandas" || header === "R";
  // Without a header or a separator to go by, `1,5` is two numbers.
  const isLoose = separator === " " ? !header || header === "hash" || kinds.length === 1 : kinds.length === 1;
  const mark = isLoose ? "." : recipe.mark;
  const gap = separator === " " ? "NA" : recipe.gap;
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const written = (cell) =>
    recipe.quotesAll ||
    cell.includes(separator) ||
    /["#]/.test(cell) ||
    (!cell && (separator === " " || kinds.length === 1))
      ? quoted(cell)
      : cell;
  const line = (cells) => cells.map(written).join(separator);
  const width = kinds.length + Number(hasRowNames);
  const padded = (text) => text + (recipe.isPadded && separator !== " " ? separator.repeat(width - 1) : "");

  // One row is whole, so that each column shows its kind.
  const cells = recipe.rows.map((row, at) =>
    kinds.map((kind, column) =>
      row[column] === null && at !== 1 && !kind.fate ? [gap, Number.NaN] : kind.cell(row[column] ?? 1, mark),
    ),
  );
  const isEmpty = (row) => width > 1 && !hasRowNames && row.every(([cell]) => !cell);
  const body = cells.map((row, at) => {
    const rowName = hasRowNames ? (header === "R" ? quoted(String(at + 1)) : at) + separator : "";
    return [isEmpty(row) ? "blank" : "kept", rowName + line(row.map(([cell]) => cell))];
  });
  for (const at of recipe.comments)
    body.splice(1 + (at % body.length), 0, ["comment", "# checked, 12 times"]);
  // A label that stands alone, past an empty row, is as likely a title or a footnote.
  const hasLoneLabel = cells.some(
    (row) => row.filter(([cell]) => cell).length === 1 && row.some(([cell]) => LABELS.includes(cell)),
  );
  for (const at of hasLoneLabel ? [] : recipe.blanks)
    body.splice(1 + (at % (body.length - 1)), 0, ["blank", padded("")]);

  const names = NAMES.slice(0, kinds.length);
  const isHashed = header === "hash" && separator !== " ";
  if (isHashed) names[0] = "# of items";
  const heading =
    header === "R"
      ? names.map(quoted).join(separator)
      : header === "pandas"
        ? line(["", ...names])
        : isHashed
          ? names.join(separator)
          : line(names);
  const hasTotals = recipe.hasTotals && !hasRowNames && kinds[0] === KINDS.label;
  const lines = [
    ...(title
      ? [
          ["above", padded(title)],
          ["blank", padded("")],
        ]
      : []),
    ...(header ? [["header", heading]] : []),
    ...body,
    ...(hasTotals
      ? [["totals", line(kinds.map((kind, at) => (at === 0 ? "Total" : kind.fate ? "" : "7")))]]
      : []),
    ...(footnote
      ? [
          ["blank", padded("")],
          ["below", padded(footnote)],
        ]
      : []),
  ];

  const rows = {};
  for (const [fate] of lines) rows[fate] = (rows[fate] ?? 0) + 1;
  const columns = kinds.map(({ fate = "kept", conversion }, at) => ({
    name: header ? names[at] : "",
    fate,
    conversions: conversion ? [conversion] : [],
  }));
  return {
    text: lines.map(([, text]) => text + recipe.ending).join(""),
    values: cells.filter((row) => !isEmpty(row)).flatMap((row) => row.flatMap(([, value]) => value ?? [])),
    rows,
    columns: hasRowNames ? [{ name: "", fate: "rowNames", conversions: [] }, ...columns] : columns,
    said: kinds.flatMap(({ said }) => said ?? []),
  };
}

const WORDS = {
  above: "above the table",
  below: "below the table",
  comment: "comment",
  blank: "empty row",
  totals: "of totals",
};

test("a generated table gives its values, and a true account of the rest", () => {
  const property = fc.property(recipes, (recipe) => {
    const table = tableFrom(recipe);
    const [{ data, account, remarks }] = read("t.csv", table.text).values;
    const note = remarks.join(" ");
    const context = `${JSON.stringify(table.text)} gave ${data} ${note}`;
    assert.deepEqual(data.match(/[^[\],\s]+/g).map(Number), table.values, context);
    const counts = Object.entries(account.rows).map(([fate, { count }]) => [fate, count]);
    assert.deepEqual(Object.fromEntries(counts), table.rows, context);
    assert.deepEqual(account.columns, table.columns, context);
    assert.equal(account.missing, table.values.filter(Number.isNaN).length);

    for (const [fate, words] of Object.entries(WORDS))
      assert.equal(note.match(`(\\d+) (?:rows? )?${words}`)?.[1], table.rows[fate]?.toString(), context);
    for (const words of table.said) assert.match(note, words);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
