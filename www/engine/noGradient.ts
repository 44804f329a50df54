// The note on a gradient of None, with the cause that the core found.
import { call, Handle } from "../../js/wire/index";
import { listed } from "../common/words";
import type { Cause } from "../tensors/accounts";
import type { Note } from "../tensors/surprises";
import { actionOf } from "./catalog";
import { type Outcome, unlessRefused } from "./outcome";

interface Obstacle {
  cause: Cause;
  /** The id of the step in which the op at fault ran. */
  step: string | null;
  op: string | null;
  dtype: string | null;
}

export interface GradientNote extends Note {
  cause?: Obstacle["cause"];
  /** Those that have names. */
  sources: string[];
}

interface Words {
  op: string;
  dtype: string;
  step: string;
}

const CAUSES: Record<Cause, (words: Words) => string> = {
  source_dtype: ({ dtype }: Words) =>
    `it is ${dtype}, and only floats and complex numbers have gradients. Give it a float dtype, or write its numbers with a decimal point`,
  unconnected: () => "the target was not computed from it",
  not_watched: () => "the tape did not watch it. Add a `watch` step at the start of the tape's block",
  not_trainable: () =>
    "it is not trainable, so the tape did not watch it. Make it trainable, or add a `watch` step",
  watched_late: ({ step }: Words) => `the tape began to watch it only after ${step} had used it`,
  outside: ({ step }: Words) =>
    `${step} was computed outside the tape's block, so the tape did not record it`,
  result_dtype: ({ step, dtype }: Words) =>
    `the path leads through ${step}, and no gradient flows through ${dtype}`,
  no_gradient: ({ step, op }: Words) =>
    `the path leads through ${step}, and its op \`${op}\` passes no gradient on`,
  assigned: ({ step }: Words) =>
    `${step} stores the value in a variable, and no gradient flows through a write`,
  listed_as_stop: ({ step }: Words) => `the path leads through ${step}, which is in \`stop_gradients\``,
};

/** The gradients or sources of a nest, in order. */
export function leavesOf(nest: unknown): unknown[] {
  if (nest === null || typeof nest !== "object" || nest instanceof Handle) return [nest];
  return (nest instanceof Map ? [...nest.values()] : Object.values(nest)).flatMap(leavesOf);
}

/**
 * Call it before the step's own call, which may use up the tape. It gives the function that makes the notes
 * from the step's value, if the step asks for gradients.
 */
export function gradientNotes(
  { planned }: Outcome,
  values: Map<string, unknown>,
  outcomes: Map<string, Outcome>,
): ((value: unknown) => Note[]) | undefined {
  const ask = (tape: unknown, targets: unknown, sources: unknown[]): (Obstacle | null)[] | null | undefined =>
    unlessRefused(
      () =>
        call("core.gradient_obstacles", tape, targets, sources, values.get("stop_gradients")) as Obstacle[],
    );

  const notes = (
    sources: unknown[],
    gradients: unknown[],
    obstacles: ReturnType<typeof ask>,
  ): GradientNote[] => {
    const byCause = new Map<string, number[]>();
    for (const at of sources.keys()) {
      if (gradients[at] !== null) continue;
      const cause = causeOf(obstacles?.[at], outcomes);
      byCause.set(cause, [...(byCause.get(cause) ?? []), at]);
    }
    return [...byCause].map(([cause, places]) => {
      const names = places.map((at) => nameOf(sources[at], outcomes));
      const words = names.map((name, index) => (name ? `\`${name}\`` : `source ${places[index]}`));
      return {
        text: `A gradient of None for ${words.length > 1 ? "each of " : ""}${listed(words)}: ${cause}.`,
        cause: obstacles?.[places[0]]?.cause,
        sources: names.flatMap((name) => name ?? []),
      };
    });
  };

  const action = actionOf(planned.entry.name);
  if (action === "compute_gradients") {
    return (value) => {
      const [gradients, sources] = [0, 1].map((side) => (value as unknown[][]).map((pair) => pair[side]));
      return notes(sources, gradients, ask(null, values.get("loss"), sources));
    };
  }
  if (!/^(gradients?|jacobian)$/.test(action)) return undefined;
  const sources = leavesOf(values.get("sources") ?? values.get("xs"));
  const obstacles = ask(values.get("self") ?? null, values.get("target") ?? values.get("ys"), sources);
  return (value) => notes(sources, leavesOf(value), obstacles);
}

function causeOf(obstacle: Obstacle | null | undefined, outcomes: Map<string, Outcome>): string {
  if (!obstacle) return "no gradient flows along any path from it to the target";
  const step = outcomes.get(obstacle.step ?? "")?.planned.step;
  return CAUSES[obstacle.cause]({
    op: obstacle.op ?? "",
    dtype: obstacle.dtype ?? "",
    step: step ? `\`${step.name || actionOf(step.op)}\`` : "an earlier step",
  });
}

export function nameOf(source: unknown, outcomes: Map<string, Outcome>): string | undefined {
  const items = [...outcomes.values()].flatMap((outcome) => outcome.items);
  const item = items.find(({ handle }) => source instanceof Handle && handle.identity === source.identity);
  return item?.name;
}
