// Turns what a step made into what the page shows.
import { call, type Handle, Source } from "../../js/wire/index";
import { shortened } from "../common/words";
import { LONGEST_TERM, type Term } from "../errors/failure";
import { extent, firstViewpoint, sizeOf } from "../tensors/layout";
import { type Distribution, MOST_TRACED_CELLS, type Subject, type TensorRef } from "../tensors/source";
import { read } from "../tensors/worker/cells";
import { inOrder, valueOfArgument } from "./arguments";
import { backwardOf } from "./backward";
import { actionOf, INDEX, type TableEntry } from "./catalog";
import { combinationOf } from "./combination";
import { leavesOf, pathText } from "./expression";
import { notesOn } from "./notes";
import { type Item, type Other, type Outcome, unlessRefused } from "./outcome";
import { argumentOf } from "./plan";
import { stepCode } from "./program/lines";
import type { Operand, Output, StepResult } from "./results";

const PREVIEW = { rows: 4, columns: 8, characters: 44, cell: 24 };

const outputsOf = (outcome: Outcome): Output[] =>
  outcome.made.map((made) => ("handle" in made ? outputOf(outcome, made) : otherOutputOf(outcome, made)));

function otherOutputOf(outcome: Outcome, { composite, ...output }: Other): Output {
  if (!composite) return output;
  const { kind, shape, values, parts } = composite;
  const [tensor, ...others] = [values, ...parts].flatMap((it) => (it.tensor ? outcome.refer(it.tensor) : []));
  if (others.length < parts.length) return output;
  const { name, text } = output;
  return { ...output, subject: { name, tensor, printed: text, composite: { kind, shape, parts: others } } };
}

export const operandsOf = ({ operands }: Outcome): Operand[] =>
  [...operands].map(([parameter, { name, dtype, shape }]) => ({ parameter, name, dtype, shape }));

/** As much of a result as takes no op to tell, so that it can be had in the middle of a run. */
export const sketch = (outcome: Outcome): StepResult => ({
  ...outcome.result,
  operands: operandsOf(outcome),
  outputs: outputsOf(outcome),
  terms: outcome.result.failure && termsOf(outcome, []),
});

function termsOf({ planned, operands }: Outcome, all: Outcome[]): Term[] {
  const inputs = all.filter((other) => planned.inputs.get(other.planned.step.name) === other.planned);
  const items = [...operands.values(), ...inputs.flatMap((input) => input.items)];
  return planned.args.flatMap(({ parameter, expression }) => {
    if (
      expression.kind === "array" ||
      !(/^(tensors?|indices)$/.test(parameter.kind) || operands.has(parameter.name))
    )
      return [];
    return leavesOf(expression).map((leaf) => {
      if (leaf.kind === "literal") return { name: shortened(leaf.text.trim(), LONGEST_TERM) };
      const name = pathText(leaf.name, leaf.path);
      return { name, shape: items.find((item) => item.name === name)?.shape };
    });
  });
}

export function annotate(outcome: Outcome, all: Outcome[]): void {
  const { result, planned } = outcome;
  result.operands = operandsOf(outcome);
  if (result.failure) result.terms = termsOf(outcome, all);
  if (!planned.problem) result.code = unlessRefused(() => stepCode(outcome));

  const action = actionOf(planned.entry.name);
  const [first] = outcome.items;
  const inputs = first?.tensor ? inputsOf(outcome, explainedInputs(planned.entry)) : [];
  if (first?.tensor)
    first.about = { ...first.about, ...unlessRefused(() => originOf(outcome, action, inputs)) };
  result.outputs = outputsOf(outcome);
  result.backward = backwardOf(outcome);
  if (result.ran) result.notes.push(...notesOn(outcome, all, inputs));
}

/** How many of a function's first arguments the inspector follows into its result. */
function explainedInputs({ nature, parameters }: TableEntry): number {
  if (nature === "combines") return parameters[1]?.kind === "tensor" ? 2 : 1;
  return nature === "broadcasts" ? 2 : nature === "casts" || nature === "moves" ? 1 : 0;
}

export interface Input {
  name: string;
  handle: Handle;
  tensor: TensorRef;
}

/** The values of the first arguments, whether they were named or typed in place. */
function inputsOf(outcome: Outcome, count: number): Input[] {
  const { arena, operands, planned } = outcome;
  const inputs = planned.args.slice(0, count).flatMap(({ parameter, expression }) => {
    const operand = operands.get(parameter.name);
    const typed = expression.kind === "literal" && new Source(expression.text);
    const handle = operand?.tensor ?? (typed && unlessRefused(() => arena.call("convert_to_tensor", typed)));
    return handle ? { name: operand?.name ?? parameter.name, handle, tensor: outcome.refer(handle) } : [];
  });
  return inputs.length === count ? inputs : [];
}

function originOf(outcome: Outcome, action: string, inputs: Input[]): Partial<Subject> {
  const { arena, planned, operands } = outcome;
  if (inputs.length === 0) return { drawnFrom: distributionOf(outcome, action) };
  if (planned.entry.nature === "combines") return { combinedFrom: combinationOf(outcome, inputs) };
  if (planned.entry.nature === "casts")
    return { castFrom: { name: inputs[0].name, tensor: inputs[0].tensor, by: action } };

  const shape = call("Tensor.shape", outcome.items[0].tensor) as number[];
  const sizes = [shape, ...inputs.map(({ tensor }) => tensor.shape)].map(sizeOf);
  if (sizes.some((size) => size === 0 || size > MOST_TRACED_CELLS)) return {};
  // The same call, made on the cells' own numbers, says where each one goes.
  const moved = (numbers: Handle): Handle => {
    if (planned.entry.nature === "broadcasts") return arena.call("broadcast_to", numbers, shape);
    if (action === "reshape") return numbers;
    const scope = { arena, lookUp: () => null };
    const values = new Map(
      planned.args.map((argument, at) => {
        const { name } = argument.parameter;
        return [name, at === 0 ? numbers : (operands.get(name)?.tensor ?? valueOfArgument(scope, argument))];
      }),
    );
    return arena.call(
      action === INDEX ? "core.index" : planned.entry.name,
      ...inOrder(planned.entry.parameters, values),
    );
  };
  return {
    movedFrom: inputs.map(({ name, tensor }) => {
      const numbers = arena.call("reshape", arena.call("range", sizeOf(tensor.shape)), tensor.shape);
      return { name, tensor, cells: [...(read(moved(numbers)).data as Int32Array)] };
    }),
  };
}

function distributionOf({ planned }: Outcome, action: string): Distribution | undefined {
  if (!/(normal|uniform)$/.test(action)) return undefined;
  const number = (name: string, fallback: number): number => {
    const expression = argumentOf(planned, name)?.expression;
    const value =
      expression?.kind === "literal" ? call("core.parse", new Source(expression.text)) : expression;
    return value == null ? fallback : typeof value === "number" ? value : Number.NaN;
  };
  const distribution: Distribution = action.endsWith("uniform")
    ? { kind: "uniform", min: number("minval", 0), max: number("maxval", 1) }
    : {
        kind: action.includes("truncated") ? "truncated" : "normal",
        mean: number("mean", 0),
        deviation: number("stddev", 1),
      };
  return Object.values(distribution).some(Number.isNaN) ? undefined : distribution;
}

function outputOf(outcome: Outcome, { name, handle, dtype, shape, tensor, about }: Item): Output {
  const output = { name, dtype, shape, isVariable: handle.className === "Variable" };
  if (!tensor)
    return {
      ...output,
      facts: about?.facts,
      text: dtype === "resource" ? undefined : (call("core.str", handle) as string),
    };
  const subject = { name, tensor: outcome.refer(tensor), ...about };
  return {
    ...output,
    subject,
    preview: dtype === "resource" ? undefined : previewOf(tensor, subject.tensor.shape),
  };
}

/** The corner of the first matrix, with an ellipsis wherever there is more. */
function previewOf(tensor: Handle, shape: number[]): string[][] {
  if (sizeOf(shape) === 0) return [["no values"]];
  const { position, ...plane } = firstViewpoint(shape);
  // However long a vector is, it lies in a row here.
  const { rowAxis, columnAxis } = shape.length === 1 ? { rowAxis: null, columnAxis: 0 } : plane;
  const [height, width] = [extent(shape, rowAxis), extent(shape, columnAxis)];
  const more = height > PREVIEW.rows || sizeOf(shape) > height * width;
  const rows = Math.min(height, more ? 2 : PREVIEW.rows);
  const texts = call(
    "core.window",
    tensor,
    rowAxis,
    columnAxis,
    position,
    rows,
    Math.min(width, PREVIEW.columns),
  ) as string[][];
  let room = PREVIEW.characters;
  const columns = texts[0].filter((_, column) => {
    room -= 2 + Math.min(PREVIEW.cell, Math.max(...texts.map((row) => row[column].length)));
    return room >= 0;
  }).length;
  const shown = texts.map((row) => [
    ...row.slice(0, columns).map((text) => shortened(text, PREVIEW.cell)),
    ...(columns < width ? ["…"] : []),
  ]);
  return more ? [...shown, shown[0].map((_, column) => (column < columns ? "⋮" : ""))] : shown;
}
