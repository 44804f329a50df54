// Runs a document for no other purpose than to see whether its last step succeeds.
import { call } from "../../js/wire/index";
import type { Attachment } from "../document/bundle";
import { type Catalog, isRandom } from "./catalog";
import { feedGraph } from "./graph";
import type { Outcome } from "./outcome";
import { type Planned, plan } from "./plan";
import type { Job } from "./results";
import { Run } from "./run";
import { outcomesFor } from "./runner";

/** It can reach a later step by its name alone. */
const isPure = ({ entry }: Planned): boolean =>
  entry.form === "function" &&
  entry.returns === "tensor" &&
  !isRandom(entry) &&
  !/Variable|Graph/.test(entry.family);

function neededByLast(steps: Planned[]): Planned[] {
  const needed = new Set(steps.slice(-1));
  for (const planned of steps.toReversed()) {
    if (!isPure(planned)) needed.add(planned);
    if (needed.has(planned)) for (const input of planned.inputs.values()) needed.add(input);
  }
  return steps.filter((planned) => needed.has(planned));
}

/** Of `previous`, the last trial's outcomes, what still holds is used again and the rest is released. */
export function trySteps(
  job: Job,
  catalog: Catalog,
  attachments: Map<string, Attachment>,
  previous: Outcome[],
): Outcome[] {
  const { outcomes, kept } = outcomesFor(job, neededByLast(plan(job.steps, catalog, attachments)), previous);
  new Run(job, outcomes).executeAll(kept);
  const all = [...outcomes.values()];
  if (job.mode === "graph") feedGraph(all);
  call("core.reset");
  return all;
}
