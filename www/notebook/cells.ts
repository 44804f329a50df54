// What can be done to the document's cells: the edits of cellEdits.ts, and running them.
import { edit } from "../document/store";
import { cells, focusNeighbour, indexOf, insert } from "./cellEdits";
import { run } from "./session";

export * from "./cellEdits";

export type Afterwards = "stay" | "next" | "insert";

export function runCell(id: string, afterwards: Afterwards): void {
  run([cells.peek()[indexOf(id)]]);
  if (afterwards === "stay" || (afterwards === "next" && focusNeighbour(id, 1))) return;
  insert(indexOf(id) + 1);
}

export const runAll = (): void => run(cells.peek());

/** The notebook empties Python's scope whenever the mode changes, be it by this or by Undo. */
export function setTensorFlow1(tf1: boolean): void {
  edit((current) => (current.tf1 === tf1 ? current : { ...current, tf1 }));
}
