// Runs a document's steps from the top, as the exported program would.
import { call } from "../../js/wire/index";
import type { Attachment } from "../document/bundle";
import { annotate, sketch } from "./annotate";
import { type Catalog, isRandom } from "./catalog";
import { feedGraph, stepsBeforeLargeWork, withFedValues } from "./graph";
import { Histories } from "./histories";
import { Outcome } from "./outcome";
import { type Planned, plan } from "./plan";
import { type Job, type Progress, SESSION } from "./results";
import { Run } from "./run";

/** Of `previous`, what depends on no state and on no edited step is kept, and the rest is released. */
export function outcomesFor(
  job: Job,
  steps: Planned[],
  previous: Outcome[],
): { outcomes: Map<string, Outcome>; kept: Set<Outcome> } {
  const earlier = new Map(
    previous.filter(({ lasting }) => lasting && !job.afresh).map((it) => [it.result.id, it]),
  );
  const outcomes = new Map<string, Outcome>();
  const kept = new Set<Outcome>();
  let seeded = false;
  for (const planned of steps) {
    const { id, name, op, args, file } = planned.step;
    const inputs = [...planned.inputs.values()].map(({ step }) => step.id);
    seeded ||= /set_(random_)?seed$/.test(op);
    const random = isRandom(planned.entry) && seeded;
    const signature = JSON.stringify([
      job.mode,
      name,
      op,
      args,
      file,
      inputs,
      planned.blocks.length,
      planned.problem,
      random,
    ]);
    const old = earlier.get(id);
    const holds =
      old?.signature === signature && inputs.every((input) => kept.has(outcomes.get(input) as Outcome));
    if (holds) {
      old.planned = planned;
      kept.add(old);
    }
    outcomes.set(id, holds ? old : new Outcome(planned, signature));
  }
  for (const outcome of previous) if (!kept.has(outcome)) outcome.release();
  return { outcomes, kept };
}

/** Each run starts from a fresh context, so that variables, seeds and tapes are as in a program run once. */
export function runSteps(
  job: Job,
  catalog: Catalog,
  attachments: Map<string, Attachment>,
  previous: Outcome[],
  { onStep, onResult }: Progress,
): Outcome[] {
  const { outcomes, kept } = outcomesFor(job, plan(job.steps, catalog, attachments), previous);
  const histories = new Histories(job.mode === "eager");
  new Run(job, outcomes, {
    histories,
    before({ result: { id } }) {
      onStep(id);
      call("core.open_journal", id);
    },
    after: (outcome) => kept.has(outcome) || onResult(sketch(outcome)),
  }).executeAll(kept);
  call("core.close_journal");
  histories.finish();

  const all = [...outcomes.values()];
  onStep(SESSION);
  if (job.mode === "graph") {
    const quick = stepsBeforeLargeWork(all);
    const isHalted = job.halted.includes(SESSION);
    if (!isHalted) {
      withFedValues(quick, () => {
        for (const outcome of quick) onResult(sketch(outcome));
      });
    }
    feedGraph(isHalted ? quick : all);
  }
  // From here on the page only looks, which takes eager mode and no tape.
  call("core.reset");
  for (const outcome of all.filter((it) => !kept.has(it))) {
    onStep(outcome.result.id);
    annotate(outcome, all);
  }
  return all;
}
