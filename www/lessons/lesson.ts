import { shapeText } from "../common/words";
import type { Attachments } from "../document/bundle";
import type { Doc, Step, StoredStep } from "../document/format";
import type { StepResult } from "../engine/results";
import { sizeOf } from "../tensors/layout";
import type { TensorSource } from "../tensors/source";

export interface Exercise {
  task: string;
  /** What the step called `answer` must be. */
  expected: { op: string; dtype: string; shape: number[]; values: number[] };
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

/** Values are given to about seven digits. */
const TOLERANCE = 1e-6;

/** What is still wrong with the answer, or null when it is right. */
export async function shortfall(
  { expected }: Exercise,
  steps: Step[],
  results: Map<string, StepResult>,
  source: TensorSource,
): Promise<string | null> {
  const step = steps.find(({ name }) => name === "answer");
  if (!step) return "There is no step called `answer`.";
  if (step.op !== expected.op) return `\`answer\` should come from \`${expected.op}\`.`;
  const tensor = results.get(step.id)?.outputs[0]?.subject?.tensor;
  if (!tensor) return "`answer` has no values yet.";
  if (String(tensor.shape) !== String(expected.shape))
    return `\`answer\` has shape ${shapeText(tensor.shape)}.`;
  if (tensor.dtype !== expected.dtype) return `\`answer\` has dtype ${tensor.dtype}.`;
  const values = await source("sample", tensor, 0, [
    { count: Math.min(sizeOf(tensor.shape), expected.values.length), stride: 1 },
  ]);
  const right = expected.values.every((value, at) => Math.abs(values[at] - value) <= TOLERANCE);
  return right ? null : "`answer` has the right shape and dtype, but other values.";
}

export const solved = ({ solution }: Exercise, steps: Step[]): Step[] =>
  steps.map((step) =>
    Object.hasOwn(solution, step.name) ? { ...step, args: { ...step.args, ...solution[step.name] } } : step,
  );
