// Keeps the remedies that make their step succeed when they are tried.
import { type Doc, newStep, type Step } from "../document/format";
import { freeName } from "../engine/expression";
import type { Remedy } from "./fixes";

type Work = Pick<Doc, "mode" | "steps">;

export interface Trial extends Work {
  /** The ids of the steps that the trial is about. */
  mustRun: string[];
}

/** Runs the steps, and gives the ids of those that failed or could not run. */
export type Attempt = (work: Work) => Promise<string[]> | string[];

export async function succeeds({ mustRun, ...work }: Trial, attempt: Attempt): Promise<boolean> {
  return !(await attempt(work)).some((id) => mustRun.includes(id));
}

/** The document down to the mended step. */
function trialOf({ mode, steps }: Work, step: Step, remedy: Remedy): Trial {
  const above = steps.slice(0, steps.indexOf(step));
  const mended = { ...step, ...remedy.step };
  if (mended.name !== step.name) mended.name = freeName(mended.name, steps);
  const ending = [mended];
  if (remedy.before) {
    const added = newStep({ ...remedy.before.step, name: freeName(remedy.before.step.name ?? "", steps) });
    mended.args = { ...mended.args, [remedy.before.parameter]: added.name };
    ending.unshift(added);
  }
  return { mode: remedy.mode ?? mode, steps: [...above, ...ending], mustRun: ending.map(({ id }) => id) };
}

/** Of several with one label, the first that works. */
export async function thatWork(
  remedies: Remedy[],
  work: Work,
  step: Step,
  attempt: Attempt,
): Promise<Remedy[]> {
  const working: Remedy[] = [];
  for (const remedy of remedies) {
    if (working.some(({ label }) => label === remedy.label)) continue;
    if (await succeeds(trialOf(work, step, remedy), attempt)) working.push(remedy);
  }
  return working;
}
