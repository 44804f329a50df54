// The open document's earlier and undone versions. Versions share all that they have in common.
import { computed, signal } from "@preact/signals";
import type { Doc } from "./format";

export const MOST_UNDO_STEPS = 500;
/** Typing that resumes after this long is another edit. */
export const TYPING_PAUSE_MS = 1000;

export type Direction = "undo" | "redo";

const versions = signal<Record<Direction, Doc[]>>({ undo: [], redo: [] });
let typing: { field: string; at: number } | undefined;

export const canUndo = computed(() => versions.value.undo.length > 0);
export const canRedo = computed(() => versions.value.redo.length > 0);

/** Keeps the version that an edit replaces, unless the edit carries on typing in the same `field`. */
export function remember(replaced: Doc, field?: string): void {
  const at = Date.now();
  const carriesOn = typing && typing.field === field && at - typing.at < TYPING_PAUSE_MS;
  typing = field ? { field, at } : undefined;
  if (!carriesOn)
    versions.value = { undo: [...versions.peek().undo, replaced].slice(-MOST_UNDO_STEPS), redo: [] };
}

/** Whatever is typed next is another edit. */
export function endTyping(): void {
  typing = undefined;
}

/** Gives the version next to the present one, if there is any, and keeps the present one for the way back. */
export function exchange(present: Doc, direction: Direction): Doc | undefined {
  endTyping();
  const { undo, redo } = versions.peek();
  const wanted = versions.peek()[direction].at(-1);
  if (!wanted) return;
  versions.value =
    direction === "undo"
      ? { undo: undo.slice(0, -1), redo: [...redo, present] }
      : { undo: [...undo, present], redo: redo.slice(0, -1) };
  return wanted;
}

export function forgetHistory(): void {
  endTyping();
  versions.value = { undo: [], redo: [] };
}

/** The step or cell of `after` that shows best how it differs from `before`. */
export function changedItem<Item extends { id: string }>(before: Item[], after: Item[]): Item | undefined {
  if (before === after) return;
  const known = new Set(before);
  return (
    after.find((item) => !known.has(item)) ?? after.find((item, at) => item !== before[at]) ?? after.at(-1)
  );
}
