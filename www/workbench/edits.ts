// Every way in which the Workbench changes the document.
import { effect, signal } from "@preact/signals";
import { type Doc, MAX_STEPS, newStep, type Step, type StoredStep } from "../document/format";
import { changedItem } from "../document/history";
import { doc, edit, opening, travelled } from "../document/store";
import { freeName } from "../engine/expression";
import { type Notice, notify, offer } from "../ui/notices";
import { catalog } from "./engine";
import { additionsOf, type Remedy } from "./fixes";
import { rearranged } from "./mending";
import { following, type Objection, objectionTo, withName } from "./names";

type Work = Pick<Doc, "steps" | "mode">;

/** The step that the inspector shows, which of its outputs, and in which view. */
export const selection = signal<{ id: string; output?: number; view?: string } | undefined>(undefined);
/** A step that is to come into sight when it next draws, and what in it takes the focus. */
export const focusRequest = signal<{ id: string; on: "field" | "card" | "nothing" }>();
/** The step whose adding made the document a graph. */
export const switchedBy = signal<string>();

effect(() => {
  opening.value;
  const { steps } = doc.peek();
  const first = steps.find((step) => step.view) ?? steps[0];
  selection.value = first && { id: first.id };
});

travelled.subscribe((journey) => {
  const step = journey && changedItem(journey.from.steps, journey.to.steps);
  if (step) turnTo(step.id, journey.byKeys ? "card" : "nothing");
});

/** `field` names the field that is being typed in, if that is the change. */
export function change(next: Partial<Work>, field?: string): void {
  const current = doc.peek();
  if (Object.entries(next).some(([key, value]) => current[key as keyof Work] !== value))
    edit(() => ({ ...current, ...next }), field);
}

export function setMode(mode: Doc["mode"]): void {
  switchedBy.value = undefined;
  change({ mode });
}

export function select(id: string, more: { output?: number; view?: string } = {}): void {
  const current = selection.peek();
  if (current?.id !== id || Object.keys(more).length > 0)
    selection.value = { ...(current?.id === id && current), id, ...more };
}

function turnTo(id: string, on: "field" | "card" | "nothing"): void {
  select(id);
  focusRequest.value = { id, on };
}

const positionOf = (id: string): number => doc.peek().steps.findIndex((step) => step.id === id);

export function updateStep(id: string, parts: Partial<Step>, field?: string): void {
  const { steps } = doc.peek();
  const position = positionOf(id);
  if (position >= 0)
    change({ steps: steps.with(position, { ...steps[position], ...parts }) }, field && id + field);
}

/** Tells the user if not. A longer document could not be opened again. */
function hasRoomFor(count: number): boolean {
  const fits = doc.peek().steps.length + count <= MAX_STEPS;
  if (!fits) notify(`A document holds at most ${MAX_STEPS} steps. Carry on in the Notebook.`, "problem");
  return fits;
}

/** New steps under names that mean nothing in the document yet. Those that use one another go on doing so. */
function namedApart(stored: StoredStep[], steps: Step[]): Step[] {
  const added = stored.map(newStep);
  for (const [at, { name }] of added.entries()) {
    if (!name || freeName(name, [...steps, ...added.slice(0, at)]) === name) continue;
    const free = freeName(name, [...steps, ...added]);
    added[at] = { ...added[at], name: free };
    for (let later = at + 1; later < added.length; later++)
      added[later] = following(added[later], name, free, catalog.peek());
  }
  return added;
}

/** Adds steps at the end, if there is room, and turns to the last. */
export function addSteps(stored: StoredStep[]): Step | undefined {
  if (stored.length === 0 || !hasRoomFor(stored.length)) return;
  const { steps, mode } = doc.peek();
  const added = namedApart(stored, steps);
  const last = added[added.length - 1];
  const switches =
    mode === "eager" && added.some(({ op }) => catalog.peek()?.get(op)?.nature === "needs_graph");
  change({ steps: [...steps, ...added], mode: switches ? "graph" : mode });
  if (switches) switchedBy.value = last.id;
  turnTo(last.id, "field");
  return last;
}

export function removeStep(id: string): void {
  const { steps } = doc.peek();
  const position = positionOf(id);
  if (position < 0) return;
  change({ steps: steps.toSpliced(position, 1) });
  const neighbour = steps[position - 1] ?? steps[position + 1];
  if (neighbour) turnTo(neighbour.id, "card");
}

export function moveStep(id: string, by: -1 | 1): void {
  const { steps } = doc.peek();
  const from = positionOf(id);
  if (!steps[from] || !steps[from + by]) return;
  change({ steps: steps.with(from, steps[from + by]).with(from + by, steps[from]) });
  select(id);
}

export const objectionToName = (name: string): Objection | undefined =>
  objectionTo(name, doc.peek().steps, catalog.peek());

/** The steps that use the old name follow. A name that would change what another step uses is asked about first. */
export function renameStep(id: string, to: string): void {
  const { steps } = doc.peek();
  const step = steps[positionOf(id)];
  if (!step || step.name === to) return;
  const rename = (): void => change({ steps: withName(steps, id, to, catalog.peek()) });
  const objection = objectionToName(to);
  const refusal = `${step.name || "The step"} was not renamed. ${objection?.reason}`;
  if (!objection) rename();
  else if (objection.wouldCapture) offerUntilEdited(refusal, { label: "Rename and use it", apply: rename });
  else notify(refusal);
}

function offerUntilEdited(text: string, action: Notice["action"]): void {
  const asked = doc.peek();
  const withdraw = offer(text, action);
  const stopWatching = doc.subscribe((current) => {
    if (current === asked) return;
    withdraw();
    stopWatching();
  });
}

export function applyRemedy(step: Step, remedy: Remedy): void {
  const additions = additionsOf(remedy);
  if (positionOf(step.id) < 0 || !hasRoomFor((remedy.added?.length ?? 0) + additions.length)) return;
  let steps = rearranged(doc.peek().steps, remedy);
  const position = steps.findIndex(({ id }) => id === step.id);
  const { name = step.name, ...parts } = remedy.step ?? {};
  if (remedy.step) steps = steps.with(position, { ...steps[position], ...parts });
  for (const [earlier, { parameter, step: before }] of additions.entries()) {
    const at = position + earlier;
    const added = newStep({
      ...before,
      name: freeName(before.name || "input", [...steps, { args: before.args }]),
    });
    const user = { ...steps[at], args: { ...steps[at].args, [parameter]: added.name } };
    steps = steps.toSpliced(at, 1, added, user);
  }
  if (name && name !== step.name) steps = withName(steps, step.id, freeName(name, steps), catalog.peek());
  change({ steps, mode: remedy.mode ?? doc.peek().mode });
  turnTo(step.id, "field");
}
