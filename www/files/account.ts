// What became of each row and column of a table, and the note that says so.
import { counted, listed, shortened } from "../common/words";
import type { Row } from "./rows";
import { namesOf, quote } from "./values";

/** Each says only what the reader can see: a row above the table is most often a title, but may not be. */
const ROWS_LEFT_OUT = {
  declaration: ["row that names the separator", "rows that name the separator"],
  above: ["row above the table", "rows above the table"],
  underHeader: ["row under the header", "rows under the header"],
  comment: ["comment", "comments"],
  blank: ["empty row", "empty rows"],
  totals: ["row of totals", "rows of totals"],
  below: ["row below the table", "rows below the table"],
} as const;

/** What follows the name of one column, and of several. */
const COLUMNS_LEFT_OUT = {
  text: ["which holds text: a tensor has one dtype", "which hold text: a tensor has one dtype"],
  mostlyText: ["where most cells are text", "where most cells are text"],
  dates: ["which holds dates or times", "which hold dates or times"],
  rowNames: ["which names the rows", "which name the rows"],
  empty: ["which has no values", "which have no values"],
  nested: ["which holds objects or uneven lists", "which hold objects or uneven lists"],
  lists: ["whose lists have a step of their own", "whose lists have steps of their own"],
} as const;

const CONVERSIONS = {
  truths: (names: string) => `True and false in ${names} became 1 and 0.`,
  percentages: (names: string) => `Percentages in ${names} became fractions, so 50% is 0.5.`,
  currency: (names: string) => `The currency signs in ${names} were dropped.`,
  spaces: (names: string) => `Spaces within the numbers of ${names} were read as marks between thousands.`,
};

export type RowFate = "kept" | "header" | keyof typeof ROWS_LEFT_OUT;
export type ColumnFate = "kept" | keyof typeof COLUMNS_LEFT_OUT;
export type Conversion = keyof typeof CONVERSIONS;

export interface Column {
  /** Empty where no header names it. */
  name: string;
  fate: ColumnFate;
  conversions: Conversion[];
}

export interface Account {
  /** Every row of the file is counted under one fate. `first` is the start of the first such row. */
  rows: Partial<Record<RowFate, { count: number; first: string }>>;
  /** Every column of the table, in order. */
  columns: Column[];
  /** How many cells became NaN for lack of a number. */
  missing: number;
  asStrings: boolean;
}

export const gistOf = ({ cells }: Row, separator: string): string =>
  shortened(cells.filter(Boolean).join(separator === " " ? " " : ", "), 60);

export function tally(fates: Partial<Record<RowFate, Row[]>>, separator: string): Account["rows"] {
  const present = Object.entries(fates).filter(([, rows]) => rows.length > 0);
  return Object.fromEntries(
    present.map(([fate, rows]) => [fate, { count: rows.length, first: gistOf(rows[0], separator) }]),
  );
}

export const columnName = (name: string, at: number): string => (name ? quote(name) : `column ${at + 1}`);

function rowRemarks({ rows }: Account): string[] {
  const parts = Object.entries(ROWS_LEFT_OUT).flatMap(([fate, [one, many]]) => {
    const found = rows[fate as RowFate];
    if (!found) return [];
    const example = found.first ? ` (${found.count > 1 ? "from " : ""}${quote(found.first)})` : "";
    return counted(found.count, one, many) + example;
  });
  return parts.length > 0 ? [`Left out ${listed(parts)}.`] : [];
}

export function remarksOf(account: Account): string[] {
  const { rows, columns, missing } = account;
  const named = (test: (column: Column) => boolean): string[] =>
    columns.flatMap((column, at) => (test(column) ? columnName(column.name, at) : []));
  const kept = columns.flatMap(({ name, fate }, at) => (fate === "kept" ? name || columnName("", at) : []));
  return [
    ...(rows.header && kept.length > 0 ? [`Columns: ${shortened(kept.join(", "), 200)}.`] : []),
    ...rowRemarks(account),
    ...Object.entries(COLUMNS_LEFT_OUT).flatMap(([fate, [one, many]]) => {
      const names = named((column) => column.fate === fate);
      return names.length > 0 ? `Left out ${namesOf(names)}, ${names.length > 1 ? many : one}.` : [];
    }),
    ...(missing > 0 ? [`${counted(missing, "missing value")} became NaN.`] : []),
    ...Object.entries(CONVERSIONS).flatMap(([conversion, sentence]) => {
      const names = named(({ conversions }) => conversions.includes(conversion as Conversion));
      return names.length > 0 ? sentence(namesOf(names)) : [];
    }),
    ...(account.asStrings ? ["No column holds numbers, so the cells were read as strings."] : []),
  ];
}
