// Which steps a step is computed from, and which are computed from it.
import type { Step } from "../document/format";
import type { StepResult } from "../engine/results";

export interface Worked {
  steps: Step[];
  results: Map<string, StepResult>;
}

/** The step that a reference such as `parts[0]` or `top.values` names. */
export const stepCalled = (steps: Step[], reference = ""): Step | undefined =>
  steps.find(({ name }) => name && name === reference.trim().split(/[.[]/)[0]);

/** In order, with the step itself. The search passes only through steps that `isOnTheWay` admits. */
export function ancestry(
  { steps, results }: Worked,
  last: Step,
  isOnTheWay: (step: Step) => boolean = () => true,
): Step[] {
  const wanted = new Set([last.id]);
  const found: Step[] = [];
  for (const step of steps.toReversed()) {
    if (!wanted.has(step.id) || (step !== last && !isOnTheWay(step))) continue;
    found.unshift(step);
    for (const id of results.get(step.id)?.inputs ?? []) wanted.add(id);
  }
  return found;
}

/** In order, with the steps themselves. */
export function descendants({ steps, results }: Worked, first: Step[]): Step[] {
  const reached = new Set(first.map(({ id }) => id));
  for (const { id } of steps) if (results.get(id)?.inputs.some((it) => reached.has(it))) reached.add(id);
  return steps.filter(({ id }) => reached.has(id));
}
