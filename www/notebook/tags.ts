// A cell's tags, which are Jupyter's, and the checks that one of them marks.
import type { Cell } from "../document/format";
import type { Run } from "./runs";

export const CHECK = "check";
export const RAISES = "raises-exception";

const tagsOf = ({ metadata }: Cell): unknown[] => (Array.isArray(metadata?.tags) ? metadata.tags : []);

export const hasTag = (cell: Cell, tag: string): boolean => tagsOf(cell).includes(tag);
export const isCheck = (cell: Cell): boolean => cell.kind === "code" && hasTag(cell, CHECK);

export function withTag(cell: Cell, tag: string, isOn: boolean): Pick<Cell, "metadata"> {
  const others = tagsOf(cell).filter((other) => other !== tag);
  return { metadata: { ...cell.metadata, tags: isOn ? [...others, tag] : others } };
}

/** Only a run in this page, of the text that the cell has now, counts. */
export function verdictOf(cell: Cell, { result, source }: Run): "passed" | "failed" | "not run" {
  if (!result || source !== cell.source) return "not run";
  return result.error || result.isFalse ? "failed" : "passed";
}
