// The edits that might mend a convolution or a pooling whose tensors have the wrong rank or channels.
import { counted, type PartialShape, shapeText } from "../common/words";
import type { Step, StoredStep } from "../document/format";
import type { Operand, StepResult } from "../engine/results";
import { isFull } from "../errors/explain";
import { slidingRank } from "../errors/sliding";
import { imageLayout } from "../tensors/layout";

/** A step to put before a failed one, whose result then takes this parameter's place. */
export interface Addition {
  parameter: string;
  step: StoredStep;
}

interface Remedy {
  label: string;
  before: Addition;
  beside?: Addition;
}

interface Side extends Pick<Operand, "parameter" | "name" | "shape"> {
  /** What the step's field holds: its name, or values typed in place. */
  text: string;
}

/** The input or the filter. If it is typed in place, only the fault tells its shape. */
function sideOf(
  step: Step,
  { operands }: StepResult,
  parameters: RegExp,
  shape: PartialShape,
): Side | undefined {
  const parameter = Object.keys(step.args).find((name) => parameters.test(name));
  if (!parameter) return undefined;
  const operand = operands.find((it) => it.parameter === parameter);
  return { parameter, name: parameter, shape, ...operand, text: step.args[parameter] };
}

function through({ parameter, name }: Side, ending: string, op: string, args: Step["args"]): Addition {
  return { parameter, step: { name: `${name.replace(/\W+/g, "_").replace(/_$/, "")}_${ending}`, op, args } };
}

const isPicture = (shape: PartialShape): boolean =>
  isFull(shape) && !!imageLayout(shape) && shape[1] > shape[2];

/** Shapes of this rank that add axes of size 1 to a shape. An input may lack its batch, and a filter only its ends. */
function filledUp(shape: PartialShape, rank: number, isInput: boolean): PartialShape[] {
  const lacking = rank - (shape?.length ?? rank);
  if (!shape || lacking <= 0 || lacking > 2) return [];
  if (lacking === 2) return [isInput ? [1, ...shape, 1] : [...shape, 1, 1]];
  // A picture's colours are its channels, and never its width.
  if (isInput && rank === 4 && isPicture(shape)) return [[1, ...shape]];
  return [isInput ? [1, ...shape] : shape.toSpliced(-1, 0, 1), [...shape, 1]];
}

function forRank(sides: (Side | undefined)[], rank: number): Remedy[] {
  const [inputs, filters] = sides.map((side, at) =>
    filledUp(side?.shape ?? null, rank, at === 0).map((shape) => {
      const args = {
        tensor: (side as Side).text,
        shape: shapeText(shape?.map((size) => size ?? -1) ?? null),
      };
      return {
        words: `\`${side?.name}\` shape ${shapeText(shape)}`,
        addition: through(side as Side, "reshaped", "reshape", args),
      };
    }),
  );
  const ways =
    inputs.length && filters.length
      ? inputs.flatMap((one) => filters.map((other) => [one, other]))
      : [...inputs, ...filters].map((only) => [only]);
  return ways.map((way) => ({
    label: `Give ${way.map(({ words }) => words).join(" and ")}`,
    before: way[0].addition,
    beside: way[1]?.addition,
  }));
}

function forChannels(input: Side, filter: Side, [left, right]: number[][]): Remedy[] {
  const [rank, channels, depth] = [right.length, left.at(-1) ?? 0, right.at(-2) ?? 0];
  const axes = [...right.keys()];
  const moved = (label: string, side: Side, perm: number[]): Remedy => ({
    label,
    before: through(side, "transposed", "transpose", { a: side.text, perm: shapeText(perm) }),
  });
  const repeated = (side: Side, shape: number[], axis: number, times: number): Remedy => ({
    label: `Repeat \`${side.name}\` for ${counted(times, "channel")}`,
    before: through(side, "tiled", "tile", {
      input: side.text,
      multiples: shapeText(shape.map(() => 1).with(axis, times)),
    }),
  });
  const cut = (side: Side, shape: number[], axis: number, count: number): Remedy => ({
    label: `Keep ${count === 1 ? "the first channel" : `the first ${count} channels`} of \`${side.name}\``,
    before: through(side, "cut", "slice", {
      input_: side.text,
      begin: shapeText(shape.map(() => 0)),
      size: shapeText(shape.map(() => -1).with(axis, count)),
    }),
  });
  const [spatial, ends] = [axes.slice(0, -2), axes.slice(-2)];
  return [
    left.length === rank &&
      left[1] === depth &&
      left[1] < (left.at(-1) ?? 0) &&
      moved(`Move the channels of \`${input.name}\` to its last axis`, input, [0, ...axes.slice(2), 1]),
    right.at(-1) === channels &&
      moved(`Swap the last two axes of \`${filter.name}\``, filter, [...spatial, ...ends.toReversed()]),
    depth === 1 && repeated(filter, right, -2, channels),
    channels === 1 && repeated(input, left, -1, depth),
    channels > depth ? cut(input, left, -1, depth) : cut(filter, right, -2, channels),
  ].filter((remedy) => !!remedy);
}

/** Undefined for a step that slides no window, or a fault of another kind. */
export function windowRemedies(step: Step, result: StepResult): Remedy[] | undefined {
  const fault = result.failure?.fault;
  const rank = slidingRank(step.op, fault);
  if (!rank || !fault) return undefined;
  const [input, filter] = [/^(input|value)$/, /^(filters?|depthwise_filter)$/];
  if (fault.kind === "required_rank" || fault.kind === "axis") {
    // The input is checked first, so a typed one is to blame unless a named tensor has the shape at fault.
    const isNamed = result.operands.some(({ shape }) => shapeText(shape) === shapeText(fault.shape));
    const first = sideOf(step, result, input, isNamed ? null : fault.shape);
    const isBlamed = isNamed || first?.shape === fault.shape;
    return forRank([first, sideOf(step, result, filter, isBlamed ? null : fault.shape)], rank);
  }
  if (fault.kind !== "dimension" || !fault.left || !isFull(fault.right)) return undefined;
  const sides = [sideOf(step, result, input, fault.left), sideOf(step, result, filter, fault.right)];
  const shapes = [fault.left.map((size) => size ?? -1), fault.right];
  return sides[0] && sides[1] ? forChannels(sides[0], sides[1], shapes) : undefined;
}
