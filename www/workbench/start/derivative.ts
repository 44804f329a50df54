// Starts a step that differentiates: of the selected step, by what that is computed from.
import { newStep, type Step, type StoredStep } from "../../document/format";
import { freeName } from "../../engine/expression";
import type { Output } from "../../engine/results";
import type { Surroundings } from "./surroundings";

/** A step to add. It goes at the end, unless `before` has the id of a step. */
export type NewStep = StoredStep & { before?: string };

export const DIFFERENTIATES =
  /^(GradientTape\.(gradient|(batch_)?jacobian)|gradients|Optimizer\.(minimize|compute_gradients))$/;

const outputOf = ({ results }: Surroundings, { id }: Step): Output | undefined =>
  results.get(id)?.outputs.find(({ dtype }) => dtype && dtype !== "resource");

const isSmooth = (output?: Output): boolean => /float|complex/.test(output?.dtype ?? "");

interface Formula {
  target: Step;
  /** The steps that compute it, in order. */
  steps: Step[];
  /** Those that it starts from: variables, and tensors made of no other. */
  roots: Step[];
}

function formulaOf(around: Surroundings, target: Step): Formula {
  const inputsOf = (step: Step): Step[] =>
    around.steps.filter(({ id }) => around.results.get(step.id)?.inputs.includes(id));
  const isRoot = (step: Step): boolean =>
    !!outputOf(around, step) &&
    (!!outputOf(around, step)?.isVariable || !inputsOf(step).some((input) => outputOf(around, input)));
  const reached = new Set([target]);
  for (const step of reached) if (!isRoot(step)) for (const input of inputsOf(step)) reached.add(input);
  const all = around.steps.filter((step) => reached.has(step));
  return {
    target,
    steps: all.filter((step) => !isRoot(step) && outputOf(around, step)),
    roots: all.filter(isRoot),
  };
}

/** Of the selected step. If that is only a source, of the last step that uses it. */
function chosenFormula(around: Surroundings): Formula | undefined {
  const tensors = around.steps.filter((step) => step.name && outputOf(around, step));
  const selected = tensors.find(({ id }) => id === around.selected) ?? tensors.at(-1);
  if (!selected) return undefined;
  const own = formulaOf(around, selected);
  if (own.steps.length > 0) return own;
  const user = tensors.findLast(
    (step) => step !== selected && formulaOf(around, step).roots.includes(selected),
  );
  return user ? { ...formulaOf(around, user), roots: [selected] } : own;
}

/** The variables, or else the floats. With neither, the gradient is None and its note says why. */
function sourcesOf(around: Surroundings, { roots }: Formula): Step[] {
  const floats = roots.filter((step) => isSmooth(outputOf(around, step)));
  const variables = floats.filter((step) => outputOf(around, step)?.isVariable);
  return [variables, floats].find(({ length }) => length > 0) ?? roots;
}

/** A tape that records all of the formula, and can still be asked. */
function tapeAround({ steps, results }: Surroundings, formula: Formula): Step | undefined {
  const depthOf = ({ id }: Step): number => results.get(id)?.depth ?? 0;
  const [first, last] = [formula.steps[0], formula.target].map((step) => steps.indexOf(step));
  return steps.slice(0, first).findLast((tape, at) => {
    if (tape.op !== "GradientTape" || !tape.name || !results.get(tape.id)?.ran) return false;
    const isSpent =
      tape.args.persistent?.trim() !== "True" &&
      steps.some(({ op, args }) => DIFFERENTIATES.test(op) && args.self?.trim() === tape.name);
    return !isSpent && steps.slice(at + 1, last + 1).every((step) => depthOf(step) > depthOf(tape));
  });
}

/** Nothing where the document has no step that this function could differentiate. */
export function derivativeSteps(op: string, around: Surroundings): NewStep[] | undefined {
  const formula = chosenFormula(around);
  if (!formula) return undefined;
  const { steps, results } = around;
  const added: NewStep[] = [];
  const add = (wanted: string, op: string, args: Step["args"], before?: Step): string => {
    const name = wanted && freeName(wanted, [...steps, ...added]);
    added.push({ name, op, args, before: before?.id });
    return name;
  };
  const sources = sourcesOf(around, formula);
  const [result, source] = [formula.target, sources[0]].map((step) => step && outputOf(around, step));
  const isBare = formula.steps.length === 0;
  if (
    !result ||
    !source ||
    (!(isSmooth(result) && isSmooth(source)) && (isBare || op !== "GradientTape.gradient"))
  )
    return undefined;
  const names = sources.map((step) => outputOf(around, step)?.name);
  const listed = names.length === 1 ? source.name : `[${names.join(", ")}]`;
  // A tensor by itself has nothing to differentiate, so it is squared.
  const target = (): string => (isBare ? add("squared", "square", { x: result.name }) : result.name);

  if (op === "gradients") {
    add("gradients", op, { ys: target(), xs: listed });
    return added;
  }
  if (op.startsWith("Optimizer.")) {
    if (!source.isVariable) return undefined;
    const self =
      steps.findLast((step) => step.name && around.catalog.get(step.op)?.returns === "Optimizer")?.name ??
      add("optimizer", "compat.v1.train.GradientDescentOptimizer", { learning_rate: "0.1" });
    add(op.slice("Optimizer.".length), op, { self, loss: target() });
    return added;
  }

  const isBatched = [result, source].every(
    ({ shape }) => shape && shape.length > 1 && shape[0] === result.shape?.[0],
  );
  if (op.endsWith("batch_jacobian") && !isBatched) return undefined;
  const first = steps.indexOf(formula.steps[0]);
  // A block cannot begin within another and end after it.
  const start = steps.slice(0, first + 1).findLast(({ id, op }) => op !== "end" && !results.get(id)?.depth);
  const tape = isBare ? undefined : tapeAround(around, formula);
  const self = tape?.name ?? add("tape", "GradientTape", {}, start);
  for (const step of sources) {
    const output = outputOf(around, step) as Output;
    const isWatched =
      (output.isVariable &&
        /^\s*(True)?\s*$/.test(step.args.trainable ?? "") &&
        !tape?.args.watch_accessed_variables) ||
      steps.some(
        ({ op, args }) => op === "GradientTape.watch" && args.self === self && args.tensor === output.name,
      );
    const user = formula.steps.find(({ id }) => results.get(id)?.inputs.includes(step.id));
    if (!isWatched && isSmooth(output)) add("", "GradientTape.watch", { self, tensor: output.name }, user);
  }
  const by: Step["args"] = op.endsWith("batch_jacobian") ? { source: source.name } : { sources: listed };
  add(op.slice("GradientTape.".length), op, { self, target: target(), ...by });
  return added;
}

/** The document's steps with the new ones in their places. */
export function withSteps(steps: Step[], added: NewStep[]): Step[] {
  const ahead = (id?: string): Step[] => added.filter(({ before }) => before === id).map(newStep);
  return [...steps.flatMap((step) => [...ahead(step.id), step]), ...ahead(undefined)];
}
