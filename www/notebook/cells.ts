// Changes to the document's cells, and which of them has the keyboard.
import { computed, signal } from "@preact/signals";
import { type Cell, MAX_CELLS, newCell } from "../document/format";
import { doc, edit } from "../document/store";
import { notify } from "../ui/notices";
import { resetScope, run } from "./session";

/** Shown in a document that has no cells, and saved only once one of them is changed. */
const STARTER = [
  "# tf and np are imported. Shift+Enter runs a cell.\nx = tf.reshape(tf.range(12), [3, 4])\nx",
  'v = tf.Variable(tf.cast(x, tf.float32) / 4, name="v")\nv.assign_add(tf.ones_like(v))\nv',
].map((source) => newCell(source));

export const cells = computed(() => (doc.value.cells.length > 0 ? doc.value.cells : STARTER));
/** A new object each time, so that asking for the same cell again is a change too. */
export const focusRequest = signal<{ id: string }>();
export const lastRemoved = signal<{ cell: Cell; index: number }>();

const setCells = (next: Cell[]): void => edit((current) => ({ ...current, cells: next }));
const indexOf = (id: string): number => cells.peek().findIndex((cell) => cell.id === id);

export function change(id: string, fields: Partial<Cell>): void {
  setCells(cells.peek().map((cell) => (cell.id === id ? { ...cell, ...fields } : cell)));
}

export function insert(index: number, cell = newCell()): void {
  if (cells.peek().length >= MAX_CELLS) {
    notify(`A notebook holds at most ${MAX_CELLS} cells.`, "problem");
    return;
  }
  setCells(cells.peek().toSpliced(index, 0, cell));
  focusRequest.value = { id: cell.id };
}

export function remove(id: string): void {
  const index = indexOf(id);
  lastRemoved.value = { cell: cells.peek()[index], index };
  const rest = cells.peek().toSpliced(index, 1);
  setCells(rest.length > 0 ? rest : [newCell()]);
  focusRequest.value = { id: (cells.peek()[index] ?? cells.peek()[index - 1]).id };
}

export function restoreRemoved(): void {
  const removed = lastRemoved.peek();
  lastRemoved.value = undefined;
  if (removed) insert(removed.index, removed.cell);
}

export function move(id: string, by: -1 | 1): void {
  const index = indexOf(id);
  setCells(
    cells
      .peek()
      .toSpliced(index, 1)
      .toSpliced(index + by, 0, cells.peek()[index]),
  );
}

/** Whether there is such a neighbour. */
export function focusNeighbour(id: string, by: -1 | 1): boolean {
  const neighbour = cells.peek()[indexOf(id) + by];
  if (neighbour) focusRequest.value = { id: neighbour.id };
  return !!neighbour;
}

export type Afterwards = "stay" | "next" | "insert";

export function runCell(id: string, afterwards: Afterwards): void {
  run([cells.peek()[indexOf(id)]]);
  if (afterwards === "stay" || (afterwards === "next" && focusNeighbour(id, 1))) return;
  insert(indexOf(id) + 1);
}

export const runAll = (): void => run(cells.peek());

export function setTensorFlow1(tf1: boolean): void {
  edit((current) => ({ ...current, tf1 }));
  resetScope();
}
