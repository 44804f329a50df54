// Finds where a table's values start and end, among its header, titles and footnotes.
import { isDate, isMissing, isText, isValue } from "./numbers";
import { filled, type Row } from "./rows";

const ROWS_SAMPLED = 100;
/** More rows of words than this, over fewer rows of numbers, are a table of words. */
const MOST_HEADER_ROWS = 2;
/** Too few to tell whether a file has an empty line after every row. */
const FEW_ROWS = 6;
const FOOTNOTE = /^(\*|(sources?|notes?)\s?:)/i;

export const hasValues = ({ cells }: Row): boolean => cells.some(isValue);

/** At least half of what is not missing. */
export function holdsValues(rows: Row[], column: number): boolean {
  let [values, texts] = [0, 0];
  for (const { cells } of rows) {
    const cell = cells[column] ?? "";
    if (isValue(cell)) values++;
    else if (!isMissing(cell)) texts++;
  }
  return values > 0 && values >= texts;
}

/** As pandas and R number rows that have no names. */
export const isCount = (rows: Row[]): boolean =>
  [0, 1].some((from) => rows.every(({ cells }, at) => cells[0] === String(from + at)));

const median = (rows: Row[]): number | undefined =>
  Uint32Array.from(rows, ({ cells }) => cells.length).sort()[rows.length >> 1];

/** The rows of a file that are neither blank nor comments, and what can be told from how they lie. */
export class Edges {
  /** How many cells a row of the table has. */
  readonly width: number;
  /** The columns that hold values, as far as a sample tells. */
  readonly numeric: number[];
  /** The first row of the body, and the one after its last. */
  readonly start: number;
  readonly end: number;
  private readonly isWide: boolean;
  private readonly spacing: number;

  /** `gaps` counts the empty lines before each row. */
  constructor(
    private readonly rows: Row[],
    private readonly gaps: number[],
  ) {
    const hasData = ({ cells }: Row): boolean => cells.some((cell) => cell && !isText(cell));
    this.width = median(rows.filter(hasData)) ?? median(rows) ?? 0;
    this.isWide = this.width > 1 && rows.some((row) => filled(row) > 1);
    this.spacing = rows.length > FEW_ROWS ? gaps.slice(1).reduce((least, gap) => Math.min(least, gap)) : 0;

    const first = rows.findIndex((row, at) => hasValues(row) && this.isFull(row) && !this.isTitle(at));
    const core = first < 0 ? [] : rows.slice(first).filter((row) => this.isFull(row) && !this.isCaption(row));
    const valued = core.slice(0, core.findLastIndex(hasValues) + 1);
    const sample =
      valued.length > 2 * ROWS_SAMPLED
        ? [...valued.slice(0, ROWS_SAMPLED), ...valued.slice(-ROWS_SAMPLED)]
        : valued;
    this.numeric = Array.from({ length: this.width }, (_, at) => at).filter((at) => holdsValues(sample, at));
    this.start = this.numeric.length > 0 ? this.startFrom(first) : 0;
    const names = this.start - this.headerFrom(this.start);
    if (names > MOST_HEADER_ROWS && names > rows.length - this.start) this.numeric = [];
    if (this.numeric.length === 0)
      this.start = Math.max(
        0,
        rows.findIndex((row) => this.fits(row) && !this.isCaption(row)),
      );
    this.end = this.findEnd();
  }

  /** The first of the rows of names that stand together above this one. It is `start` if there are none. */
  headerFrom(start: number): number {
    let top = start;
    while (top > 0 && this.fits(this.rows[top - 1]) && !hasValues(this.rows[top - 1])) {
      const isAlone = this.isWide ? this.isCaption(this.rows[top - 1]) : this.isApart(top);
      if (top < start && this.isApart(top)) break;
      if (isAlone && this.isTitleAlone(top - 1) && !this.hasNamesAbove(top - 1)) break;
      top--;
    }
    return top;
  }

  /** More empty lines come before this row than the table has between its own. */
  isApart(at: number): boolean {
    return at > 0 && this.gaps[at] > this.spacing;
  }

  private isFull({ cells }: Row): boolean {
    return cells.length >= this.width;
  }

  private fits(row: Row): boolean {
    return this.isFull(row) && !row.cells.slice(this.width).some(Boolean);
  }

  private isCaption(row: Row): boolean {
    return this.isWide && filled(row) === 1 && row.cells.some((cell) => isText(cell) && !isDate(cell));
  }

  /** A title begins at the table's left edge. A lone name further right heads its column. */
  private isTitleAlone(at: number): boolean {
    const next = this.rows[at + 1];
    return this.isApart(at + 1) || this.rows[at].cells.findIndex(Boolean) <= next.cells.findIndex(Boolean);
  }

  private hasNamesAbove(at: number): boolean {
    const row = this.rows[at - 1];
    return !!row && !this.isApart(at) && this.fits(row) && !this.isCaption(row) && !hasValues(row);
  }

  /** A title may hold separators and numbers, but then stands apart or does not fit the table. */
  private isTitle(at: number): boolean {
    const [row, next] = [this.rows[at], this.rows[at + 1]];
    if (!row.cells.some(isText) || at + 2 >= this.rows.length) return false;
    const isOverNames = filled(next) > 1 && next.cells.every((cell) => !cell || isText(cell));
    if (!this.fits(row)) return this.isApart(at + 1) || isOverNames;
    const words = row.cells.filter((cell, column) => isText(cell) && !isText(next.cells[column] ?? ""));
    const hasNumberOverName = row.cells.some((cell, column) => isValue(cell) && next.cells[column] !== "");
    return this.isApart(at + 1) && ((isOverNames && hasNumberOverName) || words.length > 1);
  }

  private lacksEveryValue(row: Row): boolean {
    return this.fits(row) && this.numeric.every((column) => isMissing(row.cells[column]));
  }

  /** Rows whose numbers are all missing are data still. So is a short row of values, which is an error. */
  private startFrom(first: number): number {
    let start = first;
    for (; start > 0; start--) {
      const row = this.rows[start - 1];
      if (hasValues(row)) {
        if (row.cells.some(isText) && this.isApart(start)) break;
        continue;
      }
      const label = this.rows[first].cells.findIndex(isText);
      // A row of units has no label, and a title has no header above it.
      const isUnits = label === 0 && row.cells[0] === "";
      const isTitle = this.isCaption(row) && this.isApart(start) && this.headerFrom(start - 1) === start - 1;
      if (!this.lacksEveryValue(row) || isUnits || isTitle) break;
    }
    return start;
  }

  /** Whether the row belongs to the table wherever it stands. */
  private isData(at: number): boolean {
    const row = this.rows[at];
    if (!row.cells.some(isText)) return true;
    if (this.isCaption(row) || FOOTNOTE.test(row.cells.find(Boolean) ?? ""))
      return this.fits(row) && hasValues(row) && !this.isApart(at);
    const isSound = this.fits(row) && !this.numeric.some((column) => isText(row.cells[column]));
    return isSound || (!this.isApart(at) && hasValues(row) && this.isDataAbove(at));
  }

  private isDataAbove(at: number): boolean {
    const row = this.rows[at - 1];
    return !!row && this.fits(row) && hasValues(row);
  }

  private findEnd(): number {
    let end =
      Math.max(
        this.start,
        this.rows.findLastIndex((_, at) => at >= this.start && this.isData(at)),
      ) + 1;
    // What follows without a gap is data too, if it has the table's form: a label whose numbers are missing.
    for (; end < this.rows.length && !this.isApart(end); end++) {
      const row = this.rows[end];
      if (!this.fits(row) || FOOTNOTE.test(row.cells.find(Boolean) ?? "")) break;
      if (this.isCaption(row) && !this.lacksEveryValue(row)) break;
    }
    return end;
  }
}
