// Changes to the document's cells, and which of them has the keyboard.
import { batch, computed, signal } from "@preact/signals";
import { type Cell, type Doc, MAX_CELLS, newCell } from "../document/format";
import { doc, edit, opening, travel } from "../document/store";
import { notify } from "../ui/notices";

const STARTER = [
  "# tf and np are imported. Shift+Enter runs a cell.\nx = tf.reshape(tf.range(12), [3, 4])\nx",
  'v = tf.Variable(tf.cast(x, tf.float32) / 4, name="v")\nv.assign_add(tf.ones_like(v))\nv',
];

/**
 * Shown in a document that has no cells, and saved only once one of them is changed or run. Results are kept
 * by a cell's id, so each document has its own.
 */
const starter = computed(() => {
  opening.value;
  return STARTER.map((source) => newCell(source));
});

export const cellsIn = ({ cells }: Doc): Cell[] => (cells.length > 0 ? cells : starter.value);
export const cells = computed(() => cellsIn(doc.value));

/**
 * A cell to bring into sight. Its text takes the focus, unless `on` says otherwise.
 * A new object each time, so that asking for the same cell again is a change too.
 */
export const focusRequest = signal<{ id: string; on?: "cell" | "nothing" }>();

const removal = signal<{ cell: Cell; result: Doc }>();
/** The removal of a cell, for as long as it is the latest edit. */
export const lastRemoved = computed(() => (removal.value?.result === doc.value ? removal.value : undefined));

const setCells = (next: Cell[], field?: string): void =>
  edit((current) => ({ ...current, cells: next }), field);

export const indexOf = (id: string): number => cells.peek().findIndex((cell) => cell.id === id);

/** Typing is undone a stretch at a time, and any other change on its own. */
export function change(id: string, fields: Partial<Cell>, isTyping = false): void {
  const index = indexOf(id);
  if (index >= 0)
    setCells(cells.peek().with(index, { ...cells.peek()[index], ...fields }), isTyping ? id : undefined);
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
  if (index < 0) return;
  const cell = cells.peek()[index];
  const rest = cells.peek().toSpliced(index, 1);
  batch(() => {
    setCells(rest.length > 0 ? rest : [newCell()]);
    removal.value = { cell, result: doc.peek() };
  });
  focusRequest.value = { id: (cells.peek()[index] ?? cells.peek()[index - 1]).id, on: "cell" };
}

export function restoreRemoved(): void {
  if (lastRemoved.peek()) travel("undo", true);
}

export function move(id: string, by: -1 | 1): void {
  const all = cells.peek();
  const from = indexOf(id);
  if (all[from] && all[from + by]) setCells(all.with(from, all[from + by]).with(from + by, all[from]));
}

/** Whether there is such a neighbour. */
export function focusNeighbour(id: string, by: -1 | 1): boolean {
  const neighbour = cells.peek()[indexOf(id) + by];
  if (neighbour) focusRequest.value = { id: neighbour.id };
  return !!neighbour;
}
