// Starts a `watch` step where it has an effect: before the tape's block uses the tensor.
import type { Step } from "../../document/format";
import type { GradientNote } from "../../engine/noGradient";
import { stepCalled } from "../lineage";
import type { NewStep } from "./derivative";
import type { Surroundings } from "./surroundings";

export const WATCH = "GradientTape.watch";

/** At the start of the block, or right after the tensor's own step if that comes later. */
export function watchStep(steps: Step[], tape: Step, tensor: string): NewStep {
  const after = Math.max(steps.indexOf(tape), steps.indexOf(stepCalled(steps, tensor) ?? tape));
  return { op: WATCH, args: { self: tape.name, tensor }, before: steps[after + 1]?.id };
}

/** Nothing where the document has no tape, or no float that its tape could watch. */
export function startingWatch({ steps, results, selected }: Surroundings): NewStep[] | undefined {
  const depthOf = ({ id }: Step): number => results.get(id)?.depth ?? 0;
  const blockOf = (tape: Step): Step[] => {
    const rest = steps.slice(steps.indexOf(tape) + 1);
    const end = rest.findIndex((step) => depthOf(step) <= depthOf(tape));
    return end < 0 ? rest : rest.slice(0, end);
  };
  const callsOf = (tape: Step): Step[] => steps.filter(({ args }) => args.self?.trim() === tape.name);
  const tapes = steps.filter(({ id, op, name }) => op === "GradientTape" && name && results.get(id)?.ran);
  const tape =
    tapes.findLast((it) => [it, ...blockOf(it), ...callsOf(it)].some(({ id }) => id === selected)) ??
    tapes.at(-1);
  if (!tape) return undefined;

  const block = blockOf(tape);
  const missed = callsOf(tape)
    .flatMap(({ id }) => (results.get(id)?.notes ?? []) as Partial<GradientNote>[])
    .flatMap(({ cause, sources = [] }) => (/watched|trainable/.test(cause ?? "") ? sources : []));
  const used = new Set(block.flatMap(({ id }) => results.get(id)?.inputs ?? []));
  const watched = callsOf(tape).flatMap(({ op, args }) => (op === WATCH ? args.tensor?.trim() : []));
  const floats = steps
    .slice(0, steps.indexOf(tape) + 1 + block.length)
    .flatMap((step) => (results.get(step.id)?.outputs ?? []).map((output) => ({ ...output, step })))
    .filter(({ dtype, step }) => step.name && /float|complex/.test(dtype ?? ""));
  // What a gradient has missed comes first, and then what enters the block unwatched.
  const merits = ({ name, isVariable, step }: (typeof floats)[number]): boolean[] => [
    missed.includes(name),
    !watched.includes(name),
    !block.includes(step),
    used.has(step.id),
    step.id === selected,
    !isVariable,
  ];
  const rank = (float: (typeof floats)[number]): number =>
    merits(float).reduce((sum, merit) => 2 * sum + Number(merit), 0);
  const best = floats.toSorted((a, b) => rank(a) - rank(b)).at(-1);
  return best && [watchStep(steps, tape, best.name)];
}
