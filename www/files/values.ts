import type { Attachment } from "../document/bundle";

/** What a reader found in a file: the makings of one constant. */
export interface Values {
  /** Where the file names them. */
  name?: string;
  data: Attachment;
  /** What the reader decided or left out, for the user to check. */
  remarks: string[];
}

/** Cells in row-major order as nested lists. */
export function nested(cells: string[], shape: number[]): string {
  let next = 0;
  const nest = (axis: number): string =>
    axis === shape.length
      ? cells[next++]
      : `[${Array.from({ length: shape[axis] }, () => nest(axis + 1)).join(axis === shape.length - 1 ? ", " : ",\n ")}]`;
  return nest(0);
}
