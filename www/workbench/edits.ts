// Every way in which the Workbench changes the document, and the way back.
import { computed, effect, signal } from "@preact/signals";
import { type Doc, MAX_STEPS, newStep, type Step, type StoredStep } from "../document/format";
import { doc, edit, opening } from "../document/store";
import { needsGraph, takesReferences } from "../engine/catalog";
import { freeName, renamed } from "../engine/expression";
import { notify } from "../ui/notices";
import { catalog } from "./engine";
import type { Remedy } from "./fixes";

const MOST_UNDO_STEPS = 200;

type Work = Pick<Doc, "steps" | "mode">;

const past = signal<Work[]>([]);
const future = signal<Work[]>([]);
/** Typing in one field is undone as a whole. */
let typingIn: string | undefined;

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** The step that the inspector shows, which of its outputs, and in which view. */
export const selection = signal<{ id: string; output?: number; view?: string } | undefined>(undefined);
/** A step that is to take the focus when it next draws. */
export const focusRequest = signal<string | undefined>(undefined);

effect(() => {
  opening.value;
  past.value = [];
  future.value = [];
  const { steps } = doc.peek();
  const first = steps.find((step) => step.view) ?? steps[0];
  selection.value = first && { id: first.id };
});

const currentWork = (): Work => ({ steps: doc.peek().steps, mode: doc.peek().mode });

export function change(next: Partial<Work>, field?: string): void {
  if (!field || field !== typingIn) past.value = [...past.peek().slice(1 - MOST_UNDO_STEPS), currentWork()];
  typingIn = field;
  future.value = [];
  edit((current) => ({ ...current, ...next }));
}

function travel(from: typeof past, to: typeof past): void {
  const work = from.peek().at(-1);
  if (!work) return;
  typingIn = undefined;
  from.value = from.peek().slice(0, -1);
  to.value = [...to.peek(), currentWork()];
  edit((current) => ({ ...current, ...work }));
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

export function select(id: string, more: { output?: number; view?: string } = {}): void {
  const current = selection.peek();
  if (current?.id !== id || Object.keys(more).length > 0)
    selection.value = { ...(current?.id === id && current), id, ...more };
}

export function updateStep(id: string, parts: Partial<Step>, field?: string): void {
  change(
    { steps: doc.peek().steps.map((step) => (step.id === id ? { ...step, ...parts } : step)) },
    field && id + field,
  );
}

export const isTaken = (name: string): boolean => doc.peek().steps.some((step) => step.name === name);

/** Tells the user if not. A longer document could not be opened again. */
function hasRoomFor(count: number): boolean {
  const fits = doc.peek().steps.length + count <= MAX_STEPS;
  if (!fits) notify(`A document holds at most ${MAX_STEPS} steps. Carry on in the Notebook.`, "problem");
  return fits;
}

/** Adds steps at the end, if there is room, and turns to the last. */
export function addSteps(stored: StoredStep[]): Step | undefined {
  if (!hasRoomFor(stored.length)) return;
  const { steps, mode } = doc.peek();
  const added = stored.map((step) => newStep({ ...step, name: step.name && freeName(step.name, steps) }));
  const switches = mode === "eager" && added.some(({ op }) => needsGraph(op));
  change({ steps: [...steps, ...added], mode: switches ? "graph" : mode });
  if (switches) notify("This step needs a graph, so the document has switched from Eager to Graph.");
  const last = added[added.length - 1];
  turnTo(last.id);
  return last;
}

function turnTo(id: string): void {
  select(id);
  focusRequest.value = id;
}

export function removeStep(id: string): void {
  const { steps } = doc.peek();
  const position = steps.findIndex((step) => step.id === id);
  change({ steps: steps.toSpliced(position, 1) });
  const neighbour = steps[position - 1] ?? steps[position + 1];
  if (neighbour) turnTo(neighbour.id);
}

export function moveStep(id: string, by: -1 | 1): void {
  const { steps } = doc.peek();
  const from = steps.findIndex((step) => step.id === id);
  if (!steps[from + by]) return;
  change({ steps: steps.with(from, steps[from + by]).with(from + by, steps[from]) });
  turnTo(id);
}

/** The steps that use the old name follow. */
export function renameStep({ id, name: from }: Step, to: string): void {
  const follow = (step: Step): Step => {
    const parameters = catalog.peek()?.get(step.op)?.parameters.filter(takesReferences) ?? [];
    const changed = parameters
      .filter(({ name }) => step.args[name] && renamed(step.args[name], from, to) !== step.args[name])
      .map(({ name }) => [name, renamed(step.args[name], from, to)]);
    return changed.length ? { ...step, args: { ...step.args, ...Object.fromEntries(changed) } } : step;
  };
  const { steps } = doc.peek();
  const position = steps.findIndex((step) => step.id === id);
  change(
    {
      steps: steps.map((step, at) =>
        at === position ? { ...step, name: to } : at > position && from ? follow(step) : step,
      ),
    },
    `${id}name`,
  );
}

export function applyRemedy(step: Step, remedy: Remedy): void {
  if (remedy.before && !hasRoomFor(1)) return;
  const { steps, mode } = doc.peek();
  const mended = { ...step, ...remedy.step };
  if (mended.name !== step.name) mended.name = freeName(mended.name, steps);
  const added =
    remedy.before && newStep({ ...remedy.before.step, name: freeName(remedy.before.step.name ?? "", steps) });
  if (remedy.before && added) mended.args = { ...mended.args, [remedy.before.parameter]: added.name };
  change({
    steps: steps.flatMap((other) => (other.id !== step.id ? other : added ? [added, mended] : mended)),
    mode: remedy.mode ?? mode,
  });
  turnTo(step.id);
}
