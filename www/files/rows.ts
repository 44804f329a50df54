// Splits CSV and TSV into rows of cells, by whichever separator the file uses.
import Papa from "papaparse";
import { InputError } from "../common/problems";
import { isNumber, isText, isValue } from "./numbers";
import type { Choices, Progress } from "./values";

export interface Row {
  /** As a spreadsheet counts it. */
  number: number;
  /** As the file has it. */
  text: string;
  cells: string[];
}

/** Stands for any run of spaces and tabs. */
export const SPACES = " ";

/** Commas come last, since they may be decimal marks. */
const SEPARATORS = ["\t", ";", "|", ","];
const ROWS_SAMPLED = 200;
const CHARACTERS_SAMPLED = 2_000_000;
const ROWS_PER_REPORT = 4096;

export const filled = ({ cells }: Row): number => cells.reduce((count, cell) => count + (cell ? 1 : 0), 0);

/** pandas writes a missing value in a single column as `""`, so that its line is not blank. */
export const isBlank = (row: Row): boolean => filled(row) === 0 && row.text.trim() !== '""';

/** `#1`, `#ff0000` and `#N/A` are cells. */
export const isComment = ({ text, cells }: Row): boolean =>
  /^\s*#/.test(text) && (/^#+(\s|$)/.test(cells[0]) || (/^#\S+ /.test(text) && cells.length === 1));

function parse(
  whole: string,
  separator: string,
  preview = 0,
  progress?: Progress,
): { rows: Row[]; unclosed?: number } {
  const text =
    separator === SPACES
      ? whole.replace(/("[^"\n]*")|[ \t]+/g, (_, quoted) => quoted ?? SPACES).replace(/^ | $/gm, "")
      : whole;
  const rows: Row[] = [];
  let unclosed: number | undefined;
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    preview,
    step({ data, errors, meta: { cursor } }) {
      // The end of the last line starts no row.
      if (start >= text.length) return;
      const number = rows.length + 1;
      // Under the wrong separator, a quotation mark can swallow many lines.
      if (!preview || errors.length === 0)
        rows.push({ number, text: text.slice(start, cursor), cells: data.map((cell) => cell.trim()) });
      if (errors.some(({ code }) => code === "MissingQuotes")) unclosed ??= number;
      if (number % ROWS_PER_REPORT === 0) progress?.(cursor / text.length);
      start = cursor;
    },
  });
  return { rows, unclosed };
}

const holdsForHalf = (rows: Row[], test: (row: Row) => boolean): boolean =>
  2 * rows.filter(test).length >= Math.max(1, rows.length);

function firstRows(text: string, separator: string): Row[] {
  const { rows } = parse(text, separator, ROWS_SAMPLED);
  return rows.filter((row) => !isBlank(row) && !isComment(row));
}

/** The rows that tell most about a separator: past any titles, and not mere words if some hold values. */
function sample(text: string, separator: string): Row[] {
  const rows = firstRows(text, separator);
  const hasValues = rows.some(({ cells }) => cells.length > 1 && cells.some(isValue));
  const telling = hasValues
    ? rows.filter(({ text, cells }) => /\d/.test(text) || !cells.every(isText))
    : rows;
  return telling.slice(Math.floor((telling.length - 1) / 2));
}

const unquoted = (text: string): string => text.replace(/"[^"\n]*"/g, "");
const isEven = (rows: Row[]): boolean => rows.every(({ cells }) => cells.length === rows[0].cells.length);

/** How many columns spaces would make, if they split most rows alike and bring out numbers. */
function widthBySpaces(text: string): number | undefined {
  const rows = sample(text, SPACES);
  const usual = rows.map(({ cells }) => cells.length).sort((a, b) => a - b)[rows.length >> 1];
  const isUsual = ({ cells }: Row): boolean => cells.length === usual && !cells.every(isText);
  const hasValues = rows.some((row) => isUsual(row) && row.cells.some(isValue));
  return usual > 1 && hasValues && holdsForHalf(rows, isUsual) ? usual : undefined;
}

/** Lines of uneven length that are each one number have spaces between their thousands. */
function hasSpacedThousands(text: string): boolean {
  const numbers = firstRows(text, SPACES).filter(({ cells }) => cells.every(isNumber));
  return numbers.every((row) => isNumber(row.text.trim())) && !isEven(numbers);
}

/** Whether spaces make the columns, given the other separator that splits most rows, if there is one. */
function spacesSeparate(text: string, rival?: string): "yes" | "no" | "maybe" {
  const width = widthBySpaces(text);
  if (!width) return "no";
  if (!rival) return hasSpacedThousands(text) ? "no" : "yes";
  const rows = sample(text, rival);
  if (rival === "\t") {
    const isSeveral = (cell: string): boolean => !isNumber(cell) && cell.split(/ +/).every(isNumber);
    return holdsForHalf(rows, ({ cells }) => cells.some(isSeveral)) ? "yes" : "no";
  }
  // The rival must be no more than a decimal comma. `1, 2` is a list, though `1,` could be a number.
  const words = rows.flatMap((row) => unquoted(row.text).trim().split(/\s+/));
  const marked = words.filter((word) => word.includes(rival));
  if (!marked.every((word) => isNumber(word) && !/^,|,$/.test(word))) return "no";
  if (marked.length === 0 || !words.some(isText) || !isEven(rows)) return "yes";
  const names = firstRows(text, SPACES).findLast(
    ({ cells }) => !cells.some(isValue) && cells.length >= width - 1,
  );
  return names && !unquoted(names.text).includes(rival) ? "yes" : "maybe";
}

export interface Rows {
  rows: Row[];
  separator: string;
  /** `Ann 1,5` may be a label and a number either way. */
  maySplitAtSpaces: boolean;
  /** Excel's first line, `sep=;`. */
  declaration?: Row;
}

export function readRows(typed: string, choices: Choices, progress?: Progress): Rows {
  const lines = typed.replace(/^\ufeff+/, "").replace(/\r+\n?/g, "\n");
  const text = choices.commas === "thousands" ? lines.replace(/(?<=\d),(?=\d{3})/g, "") : lines;
  const [, declared] = text.match(/^"?sep=([^"\n])"?\n/i) ?? [];
  // However many comments and empty lines come first, the sample must reach the table.
  const start = text.replace(/^(#([ \t].*)?)?\n/gm, "").slice(0, CHARACTERS_SAMPLED);
  const found =
    declared ?? SEPARATORS.find((mark) => holdsForHalf(sample(start, mark), ({ cells }) => cells.length > 1));
  const spaces = declared ? "no" : (choices.splitAtSpaces ?? spacesSeparate(start, found));
  const separator = spaces === "yes" ? SPACES : (found ?? "\t");
  const { rows, unclosed } = parse(text, separator, 0, progress);
  if (unclosed) throw new InputError(`Row ${unclosed} opens a quotation mark that is never closed.`);
  return {
    declaration: declared ? rows.shift() : undefined,
    rows,
    separator,
    maySplitAtSpaces: spaces === "maybe",
  };
}
