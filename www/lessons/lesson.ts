import type { Attachments } from "../document/bundle";
import type { Doc, Step, StoredStep } from "../document/format";
import type { StepResult } from "../engine/results";
import type { TensorSource } from "../tensors/source";
import { Shortfall, Work } from "./answers";

export interface Exercise {
  task: string;
  /** Throws a `Shortfall` unless the document does what the task asks, in whatever way. */
  check: (work: Work) => Promise<void> | void;
  /** The fields that solve it, by the step's name. */
  solution: Record<string, Record<string, string>>;
}

export interface Lesson {
  id: string;
  title: string;
  summary: string;
  mode?: Doc["mode"];
  steps: StoredStep[];
  files?: () => Attachments;
  exercise: Exercise;
}

/** What is still wrong with the answer, or null when it is right. */
export async function shortfall(
  { check }: Exercise,
  steps: Step[],
  results: Map<string, StepResult>,
  source: TensorSource,
): Promise<string | null> {
  try {
    await check(new Work(steps, results, source));
    return null;
  } catch (error) {
    if (error instanceof Shortfall) return error.message;
    throw error;
  }
}

export const solved = ({ solution }: Exercise, steps: Step[]): Step[] =>
  steps.map((step) =>
    Object.hasOwn(solution, step.name) ? { ...step, args: { ...step.args, ...solution[step.name] } } : step,
  );
