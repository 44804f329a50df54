// Keeps the remedies that make their step succeed when they are tried.
import { type Doc, newStep, type Step } from "../document/format";
import { freeName } from "../engine/expression";
import type { Setback } from "../engine/results";
import { additionsOf, type Remedy, remediesFor } from "./fixes";
import { withSteps } from "./start/derivative";

type Work = Pick<Doc, "mode" | "steps">;

export interface Trial extends Work {
  /** The ids of the steps that the trial is about. */
  mustRun: string[];
}

/** Runs the steps, and gives those that failed or could not run. */
export type Attempt = (work: Work) => Promise<Setback[]> | Setback[];

export async function succeeds({ mustRun, ...work }: Trial, attempt: Attempt): Promise<boolean> {
  return !(await attempt(work)).some(({ id }) => mustRun.includes(id));
}

/** The steps after a remedy's changes to other steps, and to the order. */
export function rearranged(steps: Step[], { edits = {}, added = [], move }: Remedy): Step[] {
  const edited = steps.map((step) =>
    Object.hasOwn(edits, step.id) ? { ...step, args: { ...step.args, ...edits[step.id] } } : step,
  );
  const all = withSteps(edited, added);
  if (!move) return all;
  const others = all.filter(({ id }) => !move.ids.includes(id));
  const place = others.findIndex(({ id }) => id === move.before);
  return others.toSpliced(
    place < 0 ? others.length : place,
    0,
    ...all.filter(({ id }) => move.ids.includes(id)),
  );
}

/** The document down to the mended step. */
function trialOf({ mode, steps }: Work, step: Step, remedy: Remedy): Trial {
  const above = steps.slice(
    0,
    steps.findIndex(({ id }) => id === step.id),
  );
  const mended = { ...step, ...remedy.step };
  if (mended.name !== step.name) mended.name = freeName(mended.name, steps);
  const ending = [mended];
  for (const { parameter, step: before } of additionsOf(remedy)) {
    const added = newStep({ ...before, name: freeName(before.name ?? "", [...steps, ...ending]) });
    mended.args = { ...mended.args, [parameter]: added.name };
    ending.unshift(added);
  }
  if (remedy.gradientBy) {
    mended.name ||= freeName("gradient", steps);
    mended.args = { ...mended.args, ...remedy.gradientBy };
    // None is no tensor, so this step fails unless there is a gradient.
    ending.push(newStep({ op: "convert_to_tensor", args: { value: mended.name } }));
  }
  return { mode: remedy.mode ?? mode, steps: [...above, ...ending], mustRun: ending.map(({ id }) => id) };
}

async function works(remedy: Remedy, work: Work, step: Step, attempt: Attempt): Promise<boolean> {
  const { mode } = work;
  const steps = rearranged(work.steps, remedy);
  if (!(await succeeds(trialOf({ mode, steps }, step, remedy), attempt))) return false;
  for (const spared of remedy.spares ?? []) {
    const downToIt = steps.slice(0, steps.findIndex(({ id }) => id === spared) + 1);
    if (!(await succeeds({ mode, steps: downToIt, mustRun: [spared] }, attempt))) return false;
  }
  return true;
}

const purposeOf = ({ purpose, label }: Remedy): string => purpose ?? label;

/** Of several with one purpose or label, the first that works. */
export async function thatWork(
  remedies: Remedy[],
  work: Work,
  step: Step,
  attempt: Attempt,
): Promise<Remedy[]> {
  const working: Remedy[] = [];
  for (const remedy of remedies) {
    if (working.some((other) => other.label === remedy.label || purposeOf(other) === purposeOf(remedy)))
      continue;
    if (await works(remedy, work, step, attempt)) working.push(remedy);
  }
  return working;
}

/** Whether the remedy leaves only faults of kinds not yet `met`, which further remedies mend in turn. */
async function leadsOn(
  remedy: Remedy,
  work: Work,
  step: Step,
  attempt: Attempt,
  met: string[],
): Promise<boolean> {
  const { mustRun, ...trial } = trialOf(work, step, remedy);
  const setback = (await attempt(trial)).find(({ id }) => mustRun.includes(id));
  if (!setback) return true;
  const kind = setback.failure?.fault?.kind;
  if (setback.id !== step.id || !kind || met.includes(kind)) return false;
  const mended = trial.steps.at(-1) as Step;
  const result = { ...setback, ran: false, outputs: [], notes: [], inputs: [], depth: 0 };
  for (const next of remediesFor(mended, result, ""))
    if (await leadsOn(next, trial, mended, attempt, [...met, kind])) return true;
  return false;
}

/**
 * The remedies that work. A step can have several faults at once, as a photo has the wrong dtype, rank and
 * channels for a filter. Then none does, and this gives the first of a series that does.
 */
export async function thatHelp(
  remedies: Remedy[],
  work: Work,
  step: Step,
  attempt: Attempt,
  faultKind?: string,
): Promise<Remedy[]> {
  const helping = await thatWork(remedies, work, step, attempt);
  if (helping.length > 0 || !faultKind) return helping;
  for (const remedy of remedies.filter(({ before }) => before))
    if (await leadsOn(remedy, work, step, attempt, [faultKind])) return [remedy];
  return [];
}
