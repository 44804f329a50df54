// What an exercise looks at: the document's steps as they stand, and what the core made of them.
import { shapeText } from "../common/words";
import type { Step } from "../document/format";
import { actionOf } from "../engine/catalog";
import type { StepResult } from "../engine/results";
import { sizeOf } from "../tensors/layout";
import type { Subject, TensorRef, TensorSource } from "../tensors/source";

/** Why an answer is not right yet, in words for the learner. */
export class Shortfall extends Error {}

export function demand(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Shortfall(otherwise);
}

/** About the precision of float32, which a typed answer such as 3.3333 need not quite reach. */
const TOLERANCE = 1e-4;
const MOST_VALUES = 100_000;

export const areNear = (values: number[], wanted: number[]): boolean =>
  values.length === wanted.length && values.every((value, at) => Math.abs(value - wanted[at]) <= TOLERANCE);

export class Work {
  constructor(
    readonly steps: Step[],
    private readonly results: Map<string, StepResult>,
    readonly source: TensorSource,
  ) {}

  step(name: string): Step {
    const step = this.steps.find((it) => it.name === name);
    demand(step, `There is no step called \`${name}\`.`);
    return step;
  }

  /** What the step shows, if it has values. */
  shownBy({ id }: Step): Subject | undefined {
    return this.results.get(id)?.outputs[0]?.subject;
  }

  /** What the inspector lists about the step under this label. */
  fact(name: string, label: string): string | undefined {
    const output = this.results.get(this.step(name).id)?.outputs[0];
    return (output?.subject?.facts ?? output?.facts)?.find(([it]) => it === label)?.[1];
  }

  tensor(name: string): TensorRef {
    const tensor = this.shownBy(this.step(name))?.tensor;
    if (!tensor) throw new Shortfall(this.whyEmpty(name));
    return tensor;
  }

  /** What a step shows in place of values, and for one that waits, where the trouble begins. */
  private whyEmpty(name: string): string {
    const result = this.results.get(this.step(name).id);
    if (!result) return `\`${name}\` has not run yet.`;
    if (result.failure) return `\`${name}\` fails with an error.`;
    const cause = this.steps.find((step) => {
      const { failure, status } = this.results.get(step.id) ?? {};
      return (failure || status) && step.name && this.uses(name, step.name);
    });
    if (cause) {
      const { failure, ran } = this.results.get(cause.id) ?? {};
      const trouble = failure ? "fails with an error" : ran ? "has no values" : "cannot run";
      return `\`${name}\` is waiting for \`${cause.name}\`, which ${trouble}.`;
    }
    if (result.status) return `\`${name}\` ${result.ran ? "has no values" : "cannot run"}. ${result.status}`;
    if (result.outputs[0]?.text !== "None") return `\`${name}\` is no tensor with values.`;
    return `\`${name}\` is None.${result.notes.length > 0 ? " The note under it says why." : ""}`;
  }

  async valuesIn(tensor: TensorRef): Promise<number[]> {
    const count = sizeOf(tensor.shape);
    demand(!/string|resource/.test(tensor.dtype), "This exercise is about numbers.");
    demand(count <= MOST_VALUES, "This exercise needs no tensor as large as that.");
    return count === 0 ? [] : [...(await this.source("sample", tensor, 0, [{ count, stride: 1 }]))];
  }

  values(name: string): Promise<number[]> {
    return this.valuesIn(this.tensor(name));
  }

  /** Whether a step uses another, itself or through others. */
  uses(name: string, input: string): boolean {
    const reached = new Set(this.results.get(this.step(name).id)?.inputs);
    for (const id of reached) for (const next of this.results.get(id)?.inputs ?? []) reached.add(next);
    return reached.has(this.step(input).id);
  }

  /** `actions` are the last parts of the functions' names, the usual one first. */
  demandOrigin(name: string, actions: string[], ...inputs: string[]): void {
    demand(actions.includes(actionOf(this.step(name).op)), `\`${name}\` should come from \`${actions[0]}\`.`);
    for (const input of inputs) demand(this.uses(name, input), `\`${name}\` should use \`${input}\`.`);
  }

  demandShape(name: string, wanted: number[]): void {
    const { shape } = this.tensor(name);
    demand(String(shape) === String(wanted), `\`${name}\` has shape ${shapeText(shape)}.`);
  }

  async demandValues(name: string, shape: number[], wanted: number[]): Promise<void> {
    this.demandShape(name, shape);
    demand(areNear(await this.values(name), wanted), `\`${name}\` has the right shape, but other values.`);
  }
}
