// What can be done to the document's cells: the edits of cellEdits.ts, and running them.
import type { Cell } from "../document/format";
import { doc, edit, replace } from "../document/store";
import { cells, focusNeighbour, indexOf, insert } from "./cellEdits";
import { run } from "./session";

export * from "./cellEdits";

export type Afterwards = "stay" | "next" | "insert";

/** Results come back only with a saved document, so running a cell saves it. */
function runAndSave(chosen: Cell[]): void {
  const current = doc.peek();
  replace(current.cells === cells.peek() ? current : { ...current, cells: cells.peek() });
  run(chosen);
}

export function runCell(id: string, afterwards: Afterwards): void {
  runAndSave([cells.peek()[indexOf(id)]]);
  if (afterwards === "stay" || (afterwards === "next" && focusNeighbour(id, 1))) return;
  insert(indexOf(id) + 1);
}

export const runAll = (): void => runAndSave(cells.peek());

/** The notebook empties Python's scope whenever the mode changes, be it by this or by Undo. */
export function setTensorFlow1(tf1: boolean): void {
  edit((current) => (current.tf1 === tf1 ? current : { ...current, tf1 }));
}
