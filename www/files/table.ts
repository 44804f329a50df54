// CSV and TSV as people save them: any separator, titles, headers, empty rows, either decimal mark.
import Papa from "papaparse";
import { InputError } from "../common/problems";
import { counted, listed, shortened } from "../common/words";
import { type DecimalMark, isMissing, isNumber, readNumber } from "./numbers";
import { nested, type Values } from "./values";

interface Row {
  /** As a spreadsheet counts it. */
  number: number;
  cells: string[];
}

const SEPARATORS = ["\t", ";", "|", ","];
const ROWS_SAMPLED = 200;

const filled = ({ cells }: Row): number => cells.filter(Boolean).length;
const quote = (cell: string): string => `"${shortened(cell, 40)}"`;
const isTruth = (cell: string): boolean => /^(true|false)$/i.test(cell);

function parse(text: string, delimiter: string, preview = 0): { rows: Row[]; errors: Papa.ParseError[] } {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
  const rows = data.map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }));
  return { rows: rows.filter((row) => filled(row) > 0 && !/^#(\s|$)/.test(row.cells[0])), errors };
}

/** The first separator that splits most rows. Commas come last, since they may be decimal marks. */
function split(whole: string): { rows: Row[]; separator: string } {
  const [, declared] = whole.match(/^"?sep=(.)"?\n/i) ?? [];
  let text = declared ? whole.replace(/.*/, "") : whole;
  let separator =
    declared ??
    SEPARATORS.find((candidate) => {
      const rows = parse(text, candidate, ROWS_SAMPLED).rows;
      const later = rows.slice(Math.floor((rows.length - 1) / 2));
      return 2 * later.filter(({ cells }) => cells.length > 1).length >= Math.max(1, later.length);
    });
  if (!separator) {
    const words = text.trim().split("\n").at(-1)?.trim().split(/ +/) ?? [];
    if (words.length > 1 && words.every(isNumber)) text = text.replace(/^ +| +$/gm, "").replace(/ +/g, "\t");
    separator = "\t";
  }
  const { rows, errors } = parse(text, separator);
  const [unclosed] = errors.filter(({ code }) => code === "MissingQuotes");
  if (unclosed)
    throw new InputError(`Row ${(unclosed.row ?? 0) + 1} opens a quotation mark that is never closed.`);
  return { rows, separator };
}

function decimalMark(body: Row[], columns: number[], separator: string): DecimalMark {
  const seen: Partial<Record<DecimalMark | "either", string>> = {};
  let undecided = "";
  for (const { number, cells } of body) {
    for (const column of columns) {
      const cell = cells[column];
      if (!/[.,]/.test(cell)) continue;
      const [point, comma] = [readNumber(cell, "."), readNumber(cell, ",")];
      if (point === comma) continue;
      seen[point === null ? "," : comma === null ? "." : "either"] ??= `${quote(cell)} in row ${number}`;
      if (point !== null && comma !== null)
        undecided += undecided.includes(cell.includes(",") ? "," : ".") ? "" : cell;
    }
  }
  if (seen["."] && seen[","])
    throw new InputError(`It mixes decimal points (${seen["."]}) with decimal commas (${seen[","]}).`);
  if (seen["."] || seen[","] || !seen.either) return seen[","] ? "," : ".";
  // Programs separate with semicolons exactly where the comma is the decimal mark.
  const usual = separator === ";" ? "," : ".";
  if (!undecided.includes(usual === "," ? "." : ",")) return usual;
  throw new InputError(
    `${seen.either} could be a decimal or a number in the thousands. Save the file without thousands separators, or with another number of decimals.`,
  );
}

function textValues(rows: Row[], width: number, remarks: string[]): Values {
  const truths =
    rows.slice(1).every(({ cells }) => cells.every(isTruth)) && rows.at(-1)?.cells.every(isTruth);
  const body = truths ? rows.filter(({ cells }) => cells.every(isTruth)) : rows;
  const garbled = body.find(({ cells }) => cells.some((cell) => cell.includes("\ufffd")));
  if (garbled) throw new InputError(`Row ${garbled.number} is not UTF-8 text. Save the file as "CSV UTF-8".`);
  if (!truths) remarks.push("No column holds numbers, so every row was read as strings.");
  const cells = body.flatMap((row) =>
    row.cells.map((cell) => (!truths ? JSON.stringify(cell) : /^t/i.test(cell) ? "True" : "False")),
  );
  return { data: nested(cells, width === 1 ? [body.length] : [body.length, width]), remarks };
}

/** Leaves out titles, footnotes and empty columns, and makes sure that the rest is a rectangle. */
function rectangle(all: Row[], separator: string, remarks: string[]): Row[] {
  const wide = all.some((row) => filled(row) > 1);
  const isCaption = (row: Row): boolean => wide && filled(row) === 1 && !row.cells.some(isNumber);
  const lengths = all.filter((row) => row.cells.some(isNumber)).map(({ cells }) => cells.length);
  const usual = lengths.toSorted((a, b) => a - b)[lengths.length >> 1] ?? all.at(-1)?.cells.length;
  // A title may hold separators and numbers, but then stands apart, above a row of names.
  const standsApart = (row: Row, next?: Row): boolean =>
    !!next && next.number > row.number + 1 && !next.cells.some(isNumber);
  const belongs = (row: Row, at: number): boolean =>
    row.cells.every(isNumber) ||
    (!isCaption(row) &&
      row.cells.length >= usual &&
      !(row.cells.some(isNumber) && standsApart(row, all[at + 1]) && at + 2 < all.length));
  const [first, last] = [all.findIndex(belongs), all.findLastIndex((row) => !isCaption(row))];
  const rows = all.slice(Math.max(0, first), last + 1);
  if (rows.length === 0) throw new InputError("Its rows do not line up as a table.");

  const above = all[first - 1];
  const pairs =
    separator === "," && rows.every(({ cells }) => cells.length === 2 && /^-?\d+,\d+$/.test(String(cells)));
  if (pairs && above?.cells.length === 1 && above.number === rows[0].number - 1) {
    throw new InputError(
      `${quote(String(rows[0].cells))} in row ${rows[0].number} could be two numbers or one with a decimal comma. Save the file with decimal points, or name both columns.`,
    );
  }
  const skipped = all.length - rows.length;
  if (skipped > 0) remarks.push(`Skipped ${counted(skipped, "row")} of titles or notes.`);

  const width = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  const odd =
    rows.find(({ cells }) => cells.slice(usual).some(Boolean)) ??
    rows.find(({ cells }) => cells.length < width);
  if (odd)
    throw new InputError(
      `Row ${odd.number} has ${counted(odd.cells.length, "cell")}, but the others have ${usual}.`,
    );
  const used = Array.from({ length: width }, (_, column) => column).filter((column) =>
    rows.some(({ cells }) => cells[column]),
  );
  return rows.map(({ number, cells }) => ({ number, cells: used.map((column) => cells[column]) }));
}

export function readTable(text: string): Values {
  if (text.includes("\0")) throw new InputError('It is not UTF-8 text. Save the file as "CSV UTF-8".');
  const { rows: all, separator } = split(text.replace(/^\ufeff/, "").replace(/\r+\n?/g, "\n"));
  if (all.length === 0) throw new InputError("It holds no values.");
  const remarks: string[] = [];
  const rows = rectangle(all, separator, remarks);
  const columns = rows[0].cells.map((_, column) => column);

  // pandas heads its columns with numbers, and leaves the corner above its row labels empty.
  const labelled =
    rows.length > 1 &&
    !rows[0].cells[0] &&
    rows[0].cells.slice(1).every((cell, at) => !isNumber(cell) || cell === String(at));
  const start = labelled ? 1 : rows.findIndex(({ cells }) => cells.some(isNumber));
  if (start < 0) return textValues(rows, columns.length, remarks);
  const header = rows[start - 1];
  const summed = rows.length > start + 1 && /^(grand )?(totals?|sum):?$/i.test(rows.at(-1)?.cells[0] ?? "");
  const body = rows.slice(start, summed ? -1 : undefined);
  const numeric = columns.slice(labelled ? 1 : 0).filter((column) => {
    const present = body.map(({ cells }) => cells[column]).filter((cell) => !isMissing(cell));
    return present.length > 0 && 2 * present.filter(isNumber).length >= present.length;
  });
  if (numeric.length === 0) return textValues(rows, columns.length, remarks);

  const columnName = (column: number): string =>
    header?.cells[column] ? quote(header.cells[column]) : `column ${column + 1}`;
  const mark = decimalMark(body, numeric, separator);
  let missing = 0;
  const cells = body.flatMap(({ number, cells }) =>
    numeric.map((column) => {
      const value = readNumber(cells[column], mark);
      if (value !== null) return value;
      if (!isMissing(cells[column]))
        throw new InputError(
          `Row ${number} has ${quote(cells[column])} in ${columnName(column)}, which holds numbers.`,
        );
      missing++;
      return "nan";
    }),
  );

  const others = columns.filter((column) => !numeric.includes(column));
  if (header)
    remarks.push(`Columns: ${shortened(numeric.map((column) => header.cells[column]).join(", "), 200)}.`);
  if (others.length > 0)
    remarks.push(
      `Left out ${listed(others.map(columnName))}, where there are no numbers: a tensor has one dtype.`,
    );
  if (summed) remarks.push("Left out the row of totals.");
  if (missing > 0) remarks.push(`${counted(missing, "missing value")} became NaN.`);
  return {
    data: nested(cells, numeric.length === 1 ? [body.length] : [body.length, numeric.length]),
    remarks,
  };
}
