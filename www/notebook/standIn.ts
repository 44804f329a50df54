// A call that failed in Python as a Workbench's step, on tensors of its operands' dtypes and shapes.
import { shapeText, shortened } from "../common/words";
import { newStep, type Step } from "../document/format";
import { actionOf, type Catalog, PLACEHOLDER, type TableEntry } from "../engine/catalog";
import type { StepResult } from "../engine/results";
import { isFull, knownProduct } from "../errors/explain";
import { type Failure, LONGEST_TERM } from "../errors/failure";
import { additionsOf, type Remedy } from "../workbench/fixes";
import type { Trial } from "../workbench/mending";
import type { Culprit } from "./python/protocol";

/** Larger operands are tried in a graph, by their shapes alone. */
const MOST_CELLS = 1 << 18;

export const isOperator = ({ action }: Culprit): boolean => action.startsWith("operator.");

/** The others, whose names end in `=`, hold the values of plain names. */
const writtenArguments = (culprit: Culprit): Culprit["arguments"] =>
  culprit.arguments.filter(({ parameter }) => !parameter.endsWith("="));

/** Its fields hold Python as it was written. */
export function asStep(failure: Failure, culprit: Culprit): [Step, StepResult] {
  const written = writtenArguments(culprit);
  const args = Object.fromEntries(written.map(({ parameter, place }) => [parameter, place[1]]));
  const operands = written.flatMap(({ parameter, place, tensor }) =>
    tensor ? { parameter, name: place[1], ...tensor } : [],
  );
  const terms = written
    .filter(({ parameter }) => !/^(shape|axis|dtype|name)$/.test(parameter))
    .map(({ place, tensor }) => ({ name: shortened(place[1], LONGEST_TERM), shape: tensor?.shape }));
  return [
    { id: "", name: "", op: culprit.action, args },
    { id: "", ran: false, failure, operands, terms, outputs: [], notes: [], inputs: [], depth: 0 },
  ];
}

/** `values[0]` and `values[1]` become one list. */
function regrouped(args: Step["args"]): Step["args"] {
  const whole: Step["args"] = {};
  for (const [key, text] of Object.entries(args)) {
    const [name, index] = key.split("[");
    whole[name] = !index ? text : whole[name] ? `${whole[name].slice(0, -1)}, ${text}]` : `[${text}]`;
  }
  return whole;
}

function entryFor(op: string, args: Step["args"], catalog: Catalog): TableEntry | undefined {
  const takesThem = ({ parameters }: TableEntry): boolean =>
    Object.keys(args).every((key) => parameters.some(({ name }) => name === key));
  const matches = [...catalog].filter(([name, entry]) => actionOf(name) === op && takesThem(entry));
  return matches.sort(([a], [b]) => a.length - b.length)[0]?.[1];
}

/** The call with the remedy made, unless the Workbench has no such function. */
export function standInFor(
  culprit: Culprit,
  step: Step,
  remedy: Remedy,
  catalog: Catalog,
): Trial | undefined {
  const tensors = writtenArguments(culprit).flatMap(({ place, tensor }) =>
    tensor ? { text: place[1], ...tensor } : [],
  );
  const eager = tensors.every(({ shape }) => isFull(shape) && knownProduct(shape) <= MOST_CELLS);
  const steps = tensors.map(({ dtype, shape }, at) => {
    const op = !eager ? PLACEHOLDER : /^(string|q)/.test(dtype) ? "zeros" : "ones";
    return newStep({ name: `operand_${at}`, op, args: { dtype, shape: shapeText(shape) } });
  });

  const meanings = new Map(tensors.map(({ text }, at) => [text, steps[at].name]));
  for (const { parameter, place } of culprit.arguments) {
    if (parameter.endsWith("=")) meanings.set(step.args[parameter.slice(0, -1)], place[1]);
  }
  const translated = (args: Step["args"] = {}): Step["args"] =>
    Object.fromEntries(Object.entries(args).map(([key, text]) => [key, meanings.get(text) ?? text]));

  const { op, args: written } = { ...step, ...remedy.step };
  let args = translated(written);
  for (const [at, { parameter, step: before }] of additionsOf(remedy).entries()) {
    args[parameter] = `mended_${at}`;
    steps.push(newStep({ name: args[parameter], op: before.op, args: translated(before.args) }));
  }
  args = regrouped(args);
  if (isOperator(culprit)) {
    const { self, x = self, y, ...flags } = args;
    args = actionOf(op) === "matmul" ? { a: x, b: y, ...flags } : { x, y };
  }
  const entry = entryFor(actionOf(op), args, catalog);
  if (!entry) return undefined;
  if (entry.name.startsWith("Variable.")) {
    steps.push(newStep({ name: "variable", op: "Variable", args: { initial_value: args.self } }));
    args.self = "variable";
  }
  steps.push(newStep({ op: entry.name, args }));
  return { mode: eager ? "eager" : "graph", steps, mustRun: steps.map(({ id }) => id) };
}
