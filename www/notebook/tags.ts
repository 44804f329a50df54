// A cell's tags, which are Jupyter's, and the checks that one of them marks.
import type { Cell } from "../document/format";
import { runOf } from "./runs";

export const CHECK = "check";
export const RAISES = "raises-exception";

const tagsOf = ({ metadata }: Cell): unknown[] => (Array.isArray(metadata?.tags) ? metadata.tags : []);

export const hasTag = (cell: Cell, tag: string): boolean => tagsOf(cell).includes(tag);
export const isCheck = (cell: Cell): boolean => cell.kind === "code" && hasTag(cell, CHECK);

export function withTag(cell: Cell, tag: string, isOn: boolean): Pick<Cell, "metadata"> {
  const others = tagsOf(cell).filter((other) => other !== tag);
  return { metadata: { ...cell.metadata, tags: isOn ? [...others, tag] : others } };
}

/** The cells that a check is about: those above it, back to the checks of the exercise before. */
function exerciseOf(check: Cell, cells: Cell[]): Cell[] {
  const above = cells
    .slice(
      0,
      cells.findIndex(({ id }) => id === check.id),
    )
    .filter(({ kind }) => kind === "code");
  const end = above.findLastIndex((cell) => !isCheck(cell)) + 1;
  return above.slice(above.slice(0, end).findLastIndex(isCheck) + 1, end);
}

/** Only a run in this page counts, of the text that the cell has now, and after the last run of its exercise. */
export function verdictOf(check: Cell, cells: Cell[]): "passed" | "failed" | "not run" {
  const { result, source, serial = 0 } = runOf(check.id).value;
  const isOutdated = exerciseOf(check, cells).some(({ id }) => (runOf(id).value.serial ?? 0) > serial);
  if (!result || source !== check.source || isOutdated) return "not run";
  return result.error || result.isFalse ? "failed" : "passed";
}
