// Makes a tensor's values of a grid of cells: tells the header from the data, and numbers from labels.
import { InputError } from "../common/problems";
import { counted, shortened } from "../common/words";
import { type Grid, quote, type Row } from "./grid";
import { type DecimalMark, isMissing, isNumber, readNumber } from "./numbers";
import { namesOf, nested, type Values } from "./values";

const isTruth = (cell: string): boolean => /^(true|false)$/i.test(cell);
const isWord = (cell: string): boolean => /^\p{L}\D*$/u.test(cell) && !isNumber(cell) && !isMissing(cell);
const headerRemark = (names: string[]): string => `Columns: ${shortened(names.join(", "), 200)}.`;

function decimalMark(body: Row[], columns: number[], separator: string): DecimalMark {
  const seen: Partial<Record<DecimalMark | "either", string>> = {};
  let undecided = "";
  for (const { number, cells } of body) {
    for (const column of columns) {
      const cell = cells[column];
      const point = /[.,]/.test(cell) && readNumber(cell, ".");
      // Once points are known to be decimal, another number that reads so tells nothing.
      if (point === false || (point !== null && seen["."])) continue;
      const comma = readNumber(cell, ",");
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

function columnsOfNumbers(body: Row[]): number[] {
  return [...body[0].cells.keys()].filter((column) => {
    const present = body.map(({ cells }) => cells[column]).filter((cell) => !isMissing(cell));
    return present.length > 0 && 2 * present.filter(isNumber).length >= present.length;
  });
}

/** How many rows at the top hold names, as far as the cells tell. */
function headerHeight(rows: Row[]): number {
  if (rows.length === 1) return 0;
  const [corner, ...names] = rows[0].cells;
  // pandas heads its columns with numbers, and leaves the corner above its row labels empty.
  if (!corner && names.every((cell, at) => !isNumber(cell) || cell === String(at))) return 1;
  const first = rows.findIndex(({ cells }) => cells.some(isNumber));
  const numeric = first < 0 ? [] : columnsOfNumbers(rows.slice(first));
  if (numeric.length === 0) {
    const areTruths = rows.map(({ cells }) => cells.every(isTruth));
    return Number(areTruths.lastIndexOf(false) === 0);
  }
  if (first === 0) return Number(numeric.some((column) => isWord(rows[0].cells[column])));
  // A row whose numbers are all missing is data still, unless it lacks a label too, as a row of units does.
  const isData = ({ cells }: Row): boolean =>
    numeric.every((column) => isMissing(cells[column])) && (numeric[0] === 0 || cells[0] !== "");
  return 1 + rows.slice(0, first).findLastIndex((row) => !isData(row));
}

function textValues(body: Row[], header: Row | undefined): Values {
  const garbled = body.find(({ cells }) => cells.some((cell) => cell.includes("\ufffd")));
  if (garbled) throw new InputError(`Row ${garbled.number} is not UTF-8 text. Save the file as "CSV UTF-8".`);
  const cells = body.flatMap((row) => row.cells);
  const areTruths = cells.every(isTruth);
  const literals = cells.map((cell) =>
    !areTruths ? JSON.stringify(cell) : /^t/i.test(cell) ? "True" : "False",
  );
  const remarks = header ? [headerRemark(header.cells)] : [];
  if (!areTruths) remarks.push("No column holds numbers, so the cells were read as strings.");
  return { data: matrix(literals, body.length), remarks };
}

/** One column makes a vector. */
const matrix = (cells: string[], height: number): string =>
  nested(cells, cells.length === height ? [height] : [height, cells.length / height]);

function valuesOf(rows: Row[], header: Row | undefined, separator: string): Values {
  const summed = rows.length > 1 && /^(grand )?(totals?|sum):?$/i.test(rows.at(-1)?.cells[0] ?? "");
  const body = summed ? rows.slice(0, -1) : rows;
  const isLabelled = header?.cells[0] === "" && header.cells.length > 1;
  const numeric = columnsOfNumbers(body).filter((column) => column > 0 || !isLabelled);
  if (numeric.length === 0) return textValues(rows, header);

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

  const used = new Set(numeric);
  const others = [...body[0].cells.keys()].filter((column) => !used.has(column));
  const remarks = header ? [headerRemark(numeric.map((column) => header.cells[column]))] : [];
  if (others.length > 0)
    remarks.push(`Left out ${namesOf(others.map(columnName))}, as labels: a tensor has one dtype.`);
  if (summed) remarks.push("Left out the row of totals.");
  if (missing > 0) remarks.push(`${counted(missing, "missing value")} became NaN.`);
  return { data: matrix(cells, body.length), remarks };
}

/** `height` is the number of rows that hold names. */
export function tableOf(grid: Grid, height = headerHeight(grid.rows)): Values {
  const { rows, separator } = grid;
  const values = valuesOf(rows.slice(height), height > 0 ? rows[0] : undefined, separator);
  const under = height > 1 ? [`Skipped ${counted(height - 1, "row")} under the header.`] : [];
  const mayBeHeaded = height === 0 && rows.length > 1;
  return {
    data: values.data,
    remarks: [...grid.remarks, ...under, ...values.remarks],
    firstRow: mayBeHeaded
      ? { text: shortened(rows[0].cells.join(", "), 60), asHeader: () => tableOf(grid, 1) }
      : undefined,
  };
}
