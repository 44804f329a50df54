import { grouped, listed } from "../common/words";
import type { Attachment } from "../document/bundle";

/** What a reader found in a file: the makings of one constant. */
export interface Values {
  /** Where the file names them. */
  name?: string;
  data: Attachment;
  /** What the reader decided or left out, for the user to check. */
  remarks: string[];
  /** Set when a table's first row was read as values. Only the user can tell if it is a header of years, say. */
  firstRow?: { text: string; asHeader: () => Values };
}

const MOST_NAMES = 8;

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
