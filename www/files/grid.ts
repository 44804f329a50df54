// Gives each row of a file its part: header, values, or one of the reasons to leave it out.
import { InputError } from "../common/problems";
import { counted } from "../common/words";
import { gistOf, type RowFate } from "./account";
import { Edges, hasValues, isCount } from "./edges";
import { isMissing, isNumber, isText } from "./numbers";
import { filled, isBlank, isComment, type Row, type Rows, SPACES } from "./rows";
import { type Choices, type Offer, quote } from "./values";

/** The rows under `kept` and `header` line up. */
export interface Grid {
  rows: Partial<Record<RowFate, Row[]>> & { kept: Row[] };
  separator: string;
  /** The user has said that the first row is values, so any words among its numbers are missing ones. */
  isFirstRowLenient?: boolean;
  offer?: Offer;
}

const isWord = (cell: string): boolean => /^[\p{L}#][^\s]*(\s\D*)?$/u.test(cell) && isText(cell);
const isQuoted = ({ text }: Row): boolean => text.startsWith('"');
const isTotals = ({ cells }: Row): boolean => /^(grand )?(totals?|sum):?$/i.test(cells.find(Boolean) ?? "");

/** Whether a row that has numbers in it names the columns even so. */
function looksLikeHeader([row, ...others]: Row[], numeric: number[]): boolean {
  if (others.length === 0) return false;
  const [corner, ...names] = row.cells;
  // pandas heads its columns with numbers, and leaves the corner above its row labels empty.
  const isPandas =
    corner === "" &&
    names.every((cell, at) => isText(cell) || cell === String(at)) &&
    (isCount(others) || others.every(({ cells }) => isText(cells[0] ?? "")));
  return (isPandas && names.length > 0) || numeric.some((column) => isWord(row.cells[column] ?? ""));
}

/** R's `write.table` gives the column of row names no cell in the header. */
function isShortHeader(row: Row, body: Row[], width: number): boolean {
  if (row.cells.length !== width - 1 || !row.cells.every(isText)) return false;
  if (isQuoted(row) && body.every(isQuoted)) return true;
  return width > 2 && body.length > 1 && (isCount(body) || body.every(({ cells }) => isText(cells[0])));
}

/** `#,x,y` and `# of items,price` stand above the values, and have a cell for each column. */
function isHashHeader(row: Row, first: Row, width: number, separator: string): boolean {
  if (row.cells.length !== width || separator === SPACES) return false;
  if (/^#( of |$)/.test(row.cells[0]))
    return row.cells.slice(1).every(Boolean) && (width > 1 || row.cells[0] !== "#");
  // A sentence has a space after its comma.
  const isAdjacent = row.number === first.number - 1;
  return width > 1 && isAdjacent && row.cells.every(isText) && !row.text.includes(`${separator} `);
}

function checkLengths(rows: Row[], width: number): void {
  const needed = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  const odd =
    rows.find(({ cells }) => cells.length > width && cells.slice(width).some(Boolean)) ??
    rows.find(({ cells }) => cells.length < needed);
  if (odd)
    throw new InputError(
      `Row ${odd.number} has ${counted(odd.cells.length, "cell")}, but the others have ${width}.`,
    );
}

/** `1,5` under one name, or among single cells, may be one column with decimal commas. */
function checkPairs(above: Row | undefined, body: Row[]): void {
  const pair = body.find(({ cells }) => cells.length === 2);
  if (!pair || !body.every(({ text }) => /^-?\d+(,\d+)?$/.test(text.trim()) || isMissing(text.trim())))
    return;
  const isNamed = above?.cells.length === 1 && above.number === body[0].number - 1;
  if (!isNamed && !body.some(({ cells }) => cells.length === 1 && isMissing(cells[0]))) return;
  throw new InputError(
    `${quote(pair.text.trim())} in row ${pair.number} could be two numbers or one with a decimal comma. Save the file with decimal points, or name both columns.`,
  );
}

/** Names differ from one another. Numbers among them are whole, as years are, or unlike all below. */
function couldBeHeader([row, ...below]: Row[]): boolean {
  const names = row.cells.filter((cell) => !isMissing(cell));
  if (below.length === 0 || new Set(names).size < names.length) return false;
  const numeric = row.cells.flatMap((cell, at) => (isNumber(cell) ? at : []));
  if (numeric.length === 0) return names.some(isText);
  const isWhole = ({ cells }: Row): boolean =>
    numeric.every((at) => /^-?\d+$/.test(cells[at] ?? "") || isMissing(cells[at] ?? ""));
  return isWhole(row) || (!numeric.some((at) => /^-?\d+$/.test(row.cells[at])) && below.every(isWhole));
}

const THOUSANDS = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

function offerFor(
  { rows: { header, kept }, separator }: Grid,
  choices: Choices,
  maySplitAtSpaces: boolean,
): Offer | undefined {
  const line = quote(kept[0].text.trim());
  if (maySplitAtSpaces && !header) {
    const text = `Lines such as ${line} were split at their commas, which could be decimal commas.`;
    return { text, label: "Split at spaces", choices: { ...choices, splitAtSpaces: "yes" } };
  }
  if (separator === "," && !header && kept.every((row) => THOUSANDS.test(row.text.trim()))) {
    const text = `Lines such as ${line} were split at their commas, which could mark thousands.`;
    return { text, label: "Read as one column", choices: { ...choices, commas: "thousands" } };
  }
  const mayBeOneValue = (row: Row): boolean => isNumber(row.text.trim()) || row.cells.some(isText);
  if (
    separator === SPACES &&
    !header &&
    !choices.splitAtSpaces &&
    kept.every((row) => mayBeOneValue(row) && !row.text.includes('"'))
  ) {
    return {
      text: `Lines such as ${line} were split at their spaces.`,
      label: "Do not split at spaces",
      choices: { ...choices, splitAtSpaces: "no" },
    };
  }
  if (choices.firstRow || (header ? !hasValues(header[0]) : !couldBeHeader(kept))) return;
  return {
    text: `The first row (${gistOf((header ?? kept)[0], separator)}) was read as ${header ? "the header" : "values"}.`,
    label: header ? "Make it values" : "Make it the header",
    choices: { ...choices, firstRow: header ? "values" : "header" },
  };
}

export function gridOf(
  { rows: all, separator, declaration, maySplitAtSpaces }: Rows,
  choices: Choices,
): Grid {
  const blank: Row[] = [];
  let comment: Row[] = [];
  const rows: Row[] = [];
  const gaps: number[] = [];
  let gapStart = 0;
  // Where there are several columns, `""` is no more than an empty line.
  const isWide = all.some((row) => row.cells.length > 1 && !isComment(row) && hasValues(row));
  for (const row of all) {
    if (isWide ? filled(row) === 0 : isBlank(row)) blank.push(row);
    else if (isComment(row)) comment.push(row);
    else {
      rows.push(row);
      gaps.push(blank.length - gapStart);
      gapStart = blank.length;
    }
  }
  if (rows.length === 0) throw new InputError("It holds no values.");

  const edges = new Edges(rows, gaps);
  const { start, end, width, numeric } = edges;
  const top = numeric.length > 0 ? edges.headerFrom(start) : start;
  const [above, names, kept] = [rows.slice(0, top), rows.slice(top, start), rows.slice(start, end)];
  if (separator === ",") checkPairs(rows[start - 1], kept);

  // "about 1.5" is a value gone wrong, and no unit.
  const isSpoilt = ({ cells }: Row): boolean => numeric.some((at) => cells[at].split(" ").some(isNumber));
  while (names.length > 1 && isSpoilt(names[names.length - 1])) kept.unshift(...names.splice(-1));

  if (names.length === 0) {
    const last = above.at(-1);
    const hashed = comment.findLast(
      (row) =>
        row.number > (last?.number ?? 0) &&
        row.number < kept[0].number &&
        isHashHeader(row, kept[0], width, separator),
    );
    if (hashed && (numeric.length > 0 || hashed.cells[0] === "#")) {
      names.push(hashed);
      comment = comment.filter((row) => row !== hashed);
    } else if (last && !edges.isApart(start) && isShortHeader(last, kept, width)) {
      names.push({ ...last, cells: ["", ...last.cells] });
      above.pop();
    } else if (
      choices.firstRow ? choices.firstRow === "header" && kept.length > 1 : looksLikeHeader(kept, numeric)
    ) {
      names.push(...kept.splice(0, 1));
    }
  }
  checkLengths([...names.slice(0, 1), ...kept], width);
  const last = kept[kept.length - 1];
  const totals =
    kept.length > 1 && isTotals(last) && !last.cells.slice(1).every((cell) => isText(cell) || isMissing(cell))
      ? kept.splice(-1)
      : [];

  const grid: Grid = {
    rows: {
      declaration: declaration ? [declaration] : [],
      ...(names.length > 0 && { header: names.slice(0, 1) }),
      underHeader: names.slice(1),
      below: rows.slice(end),
      above,
      kept,
      totals,
      comment,
      blank,
    },
    separator,
    isFirstRowLenient: choices.firstRow === "values",
  };
  return { ...grid, offer: offerFor(grid, choices, maySplitAtSpaces) };
}
