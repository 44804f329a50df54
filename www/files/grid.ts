// Finds the cells in CSV and TSV as people save them: any separator, titles, footnotes and empty rows.
import Papa from "papaparse";
import { InputError } from "../common/problems";
import { counted, shortened } from "../common/words";
import { isNumber } from "./numbers";

export interface Row {
  /** As a spreadsheet counts it. */
  number: number;
  cells: string[];
}

/** Rows of equal length. */
export interface Grid {
  rows: Row[];
  separator: string;
  remarks: string[];
}

const SEPARATORS = ["\t", ";", "|", ","];
const ROWS_SAMPLED = 200;

const filled = ({ cells }: Row): number => cells.filter(Boolean).length;
export const quote = (cell: string): string => `"${shortened(cell, 40)}"`;
const isComment = ({ cells }: Row): boolean => /^#(\s|$)/.test(cells[0]);

function parse(text: string, delimiter: string, preview = 0): { rows: Row[]; errors: Papa.ParseError[] } {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
  const rows = data.map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }));
  return { rows: rows.filter((row) => filled(row) > 0), errors };
}

/** The first separator that splits most rows. Commas come last, since they may be decimal marks. */
function split(whole: string): { rows: Row[]; separator: string } {
  const [, declared] = whole.match(/^"?sep=(.)"?\n/i) ?? [];
  let text = declared ? whole.replace(/.*/, "") : whole;
  let separator =
    declared ??
    SEPARATORS.find((candidate) => {
      const rows = parse(text, candidate, ROWS_SAMPLED).rows.filter((row) => !isComment(row));
      const later = rows.slice(Math.floor((rows.length - 1) / 2));
      return 2 * later.filter(({ cells }) => cells.length > 1).length >= Math.max(1, later.length);
    });
  if (!separator) {
    const words = text.trim().split("\n").at(-1)?.trim().split(/ +/) ?? [];
    if (words.length > 1 && words.every(isNumber)) text = text.replace(/ +/g, "\t").replace(/^\t|\t$/gm, "");
    separator = "\t";
  }
  const { rows, errors } = parse(text, separator);
  const [unclosed] = errors.filter(({ code }) => code === "MissingQuotes");
  if (unclosed)
    throw new InputError(`Row ${(unclosed.row ?? 0) + 1} opens a quotation mark that is never closed.`);
  return { rows, separator };
}

/** Leaves out titles, footnotes and empty columns, and makes sure that the rest is a rectangle. */
function rectangle(all: Row[], separator: string): Row[] {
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

export function readGrid(text: string): Grid {
  const { rows, separator } = split(text.replace(/\r+\n?/g, "\n"));
  const kept = rows.filter((row) => !isComment(row));
  if (kept.length === 0) throw new InputError("It holds no values.");
  const table = rectangle(kept, separator);
  const skipped = rows.length - table.length;
  const remarks = skipped > 0 ? [`Skipped ${counted(skipped, "row")} of titles or notes.`] : [];
  return { rows: table, separator, remarks };
}
