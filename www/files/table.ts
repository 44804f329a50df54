// Makes a tensor's values of a grid of cells, and accounts for the columns that it leaves out.
import { InputError } from "../common/problems";
import { type Column, type ColumnFate, type Conversion, columnName, remarksOf, tally } from "./account";
import { decimalMark } from "./decimalMark";
import { holdsValues } from "./edges";
import { type Grid, gridOf } from "./grid";
import { isDate, isMissing, isPlain, isTruth, isValue, readNumber } from "./numbers";
import { packed } from "./packed";
import { type Row, readRows } from "./rows";
import { type Choices, nested, type Progress, quote, type Values } from "./values";

const ROWS_PER_REPORT = 4096;
/** Splitting the text is about this much of the work. */
const SPLITTING = 0.4;

/** The elements as Python's literals, in row-major order. */
interface Cells {
  literals: string[];
  missing: number;
}

function fateOf(body: Row[], at: number): ColumnFate {
  if (holdsValues(body, at)) return "kept";
  const present = body.map(({ cells }) => cells[at] ?? "").filter((cell) => !isMissing(cell));
  if (present.length === 0) return "empty";
  if (present.every(isDate)) return "dates";
  return present.some(isValue) ? "mostlyText" : "text";
}

const cellsOf = (body: Row[], used: number[]): string[] =>
  body.flatMap(({ cells }) => used.map((at) => cells[at] ?? ""));

function strings(body: Row[], used: number[]): Cells {
  const garbled = body.find(({ cells }) => cells.some((cell) => cell.includes("\ufffd")));
  if (garbled) throw new InputError(`Row ${garbled.number} is not UTF-8 text. Save the file as "CSV UTF-8".`);
  return { literals: cellsOf(body, used).map((cell) => JSON.stringify(cell)), missing: 0 };
}

function truths(body: Row[], used: number[]): Cells | undefined {
  if (!body.every(({ cells }) => used.every((at) => isTruth(cells[at] ?? "")))) return;
  return { literals: cellsOf(body, used).map((cell) => (/^t/i.test(cell) ? "True" : "False")), missing: 0 };
}

function conversionOf(cell: string): Conversion | undefined {
  if (isTruth(cell)) return "truths";
  if (cell.includes("%")) return "percentages";
  if (/\p{Sc}/u.test(cell)) return "currency";
  if (/\d \d/.test(cell)) return "spaces";
}

/** Also notes in `columns` how their cells were converted. */
function numbers(grid: Grid, columns: Column[], used: number[], progress?: Progress): Cells {
  const body = grid.rows.kept;
  const mark = decimalMark(body, used, grid.separator);
  const literals: string[] = [];
  let missing = 0;
  for (const [index, { number, cells }] of body.entries()) {
    if (index % ROWS_PER_REPORT === 0) progress?.(index / body.length);
    for (const at of used) {
      const cell = cells[at] ?? "";
      if (mark === "." && isPlain(cell)) {
        literals.push(cell);
        continue;
      }
      const { name, conversions } = columns[at];
      const value = isTruth(cell) ? String(Number(/^t/i.test(cell))) : readNumber(cell, mark);
      if (value === null && !isMissing(cell) && !(index === 0 && grid.isFirstRowLenient))
        throw new InputError(
          `Row ${number} has ${quote(cell)} in ${columnName(name, at)}, which holds numbers.`,
        );
      const conversion = value !== null && conversionOf(cell);
      if (conversion && !conversions.includes(conversion)) conversions.push(conversion);
      if (value === null) missing++;
      literals.push(value ?? "nan");
    }
  }
  return { literals, missing };
}

/** `decided` has the fates that the caller already knows. */
export function tableOf(grid: Grid, decided: (ColumnFate | undefined)[] = [], progress?: Progress): Values {
  const { kept: body, header: [header] = [] } = grid.rows;
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), header?.cells.length ?? 0);
  // One row may end in any number of spare separators, whose columns need no search.
  const filledWidth = body.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  const columns = Array.from({ length: width }, (_, at): Column => {
    const fate = decided[at] ?? (at < filledWidth ? fateOf(body, at) : "empty");
    return { name: header?.cells[at] ?? "", fate, conversions: [] };
  });
  const [first, ...others] = columns;
  if (
    header &&
    !first.name &&
    first.fate !== "empty" &&
    others.some(({ name, fate }) => name && fate !== "empty")
  )
    first.fate = "rowNames";

  const asStrings = !columns.some(({ fate }) => fate === "kept");
  for (const [at, column] of columns.entries()) {
    const hasText = asStrings && at < filledWidth && body.some(({ cells }) => cells[at]);
    if (hasText && column.fate !== "rowNames") column.fate = "kept";
  }
  const used = columns.flatMap(({ fate }, at) => (fate === "kept" ? at : []));
  if (used.length === 0) throw new InputError("It holds no values.");

  const { literals, missing } = asStrings
    ? strings(body, used)
    : (truths(body, used) ?? numbers(grid, columns, used, progress));
  // One column makes a vector.
  const shape = used.length === 1 ? [body.length] : [body.length, used.length];
  const values = packed(literals, shape) ?? { data: nested(literals, shape), remarks: [] };
  const account = { rows: tally(grid.rows, grid.separator), columns, missing, asStrings };
  return { ...values, remarks: [...remarksOf(account), ...values.remarks], account, offer: grid.offer };
}

export function readTable(text: string, choices: Choices, progress?: Progress): Values {
  const rows = readRows(text, choices, (done) => progress?.(SPLITTING * done));
  return tableOf(gridOf(rows, choices), [], (done) => progress?.(SPLITTING + (1 - SPLITTING) * done));
}
