import { grouped, listed, shortened } from "../common/words";
import type { Attachment } from "../document/bundle";
import type { Account } from "./account";

/** What only the user can decide about a table. */
export interface Choices {
  firstRow?: "header" | "values";
  splitAtSpaces?: "yes" | "no";
  commas?: "thousands";
}

/** Another way to read the file. */
export interface Offer {
  /** What was done, as a sentence. */
  text: string;
  label: string;
  choices: Choices;
}

/** What a reader found in a file: the makings of one constant. */
export interface Values {
  /** Where the file names them. */
  name?: string;
  data: Attachment;
  /** The constant's other fields, where the data alone would give another tensor. */
  args?: { dtype: string; shape?: string };
  /** What the reader decided or left out, for the user to check. */
  remarks: string[];
  /** For a table: what became of each row and column. Its remarks are worded from this. */
  account?: Account;
  offer?: Offer;
}

/** Told how much of the work is done, from 0 to 1. */
export type Progress = (done: number) => void;

const MOST_NAMES = 8;

export const quote = (cell: string): string => `"${shortened(cell, 40)}"`;

/** For a remark, which must stay short. */
export const namesOf = (names: string[]): string =>
  listed(
    names.length > MOST_NAMES
      ? [...names.slice(0, MOST_NAMES - 1), `${grouped(names.length - MOST_NAMES + 1)} more`]
      : names,
  );

/** Cells in row-major order as nested lists. */
export function nested(cells: string[], shape: number[]): string {
  let next = 0;
  const nest = (axis: number): string =>
    axis === shape.length
      ? cells[next++]
      : `[${Array.from({ length: shape[axis] }, () => nest(axis + 1)).join(axis === shape.length - 1 ? ", " : ",\n ")}]`;
  return nest(0);
}
