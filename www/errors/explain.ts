// One plain sentence for each kind of fault.
import { counted, grouped, listed, type PartialShape, shapeText } from "../common/words";
import type { Circumstances, Clash, Failure, Fault } from "./failure";
import { explainPartition } from "./partitions";
import { explainSliding } from "./sliding";

const MOST_SUGGESTIONS = 4;
const LARGEST_DIVISOR_TRIED = 10_000;

export const knownProduct = (shape: PartialShape): number =>
  (shape ?? []).reduce<number>((product, size) => product * (size ?? 1), 1);

export const isFull = (shape: PartialShape): shape is number[] => !!shape && !shape.includes(null);

/** Whether `reshape` could turn the one into the other. */
const holdsSameCount = (left: PartialShape, right: PartialShape): boolean =>
  isFull(left) && isFull(right) && knownProduct(left) === knownProduct(right);

/** Shapes that hold `count` values, those most like `wanted` first. */
export function shapesThatFit(count: number, wanted: PartialShape): number[][] {
  const sizes = (wanted ?? []).map((size) => size ?? 1);
  const shapes = sizes
    .map((_, axis) => sizes.with(axis, count / knownProduct(sizes.with(axis, 1))))
    .filter((shape) => shape.every(Number.isInteger))
    .reverse();
  for (let rows = Math.min(Math.floor(Math.sqrt(count)), LARGEST_DIVISOR_TRIED); rows > 1; rows--) {
    if (count % rows === 0) shapes.push([rows, count / rows], [count / rows, rows]);
  }
  const distinct = [...new Map(shapes.map((shape) => [String(shape), shape])).values()];
  return [...distinct.filter((shape) => shape.length > 1).slice(0, MOST_SUGGESTIONS - 1), [count]];
}

export const isMatrixProduct = (op?: string | null): boolean => /MatMul/.test(op ?? "");

function conflict(fault: Clash, op: Failure["op"], { action, labels, whenFed }: Circumstances): string {
  const { left, right } = fault;
  const sizes = "leftAxis" in fault && [left?.[fault.leftAxis], right?.[fault.rightAxis]];
  const clash =
    "leftAxis" in fault && sizes
      ? `axis ${fault.leftAxis} cannot be both ${sizes[0]} and ${sizes[1]}`
      : `a tensor cannot have both ${counted(left?.length ?? 0, "axis", "axes")} and ${right?.length}`;

  if (action === "set_shape" && whenFed)
    return `\`set_shape\` narrows the placeholder itself, so the fed data must fit it too, and ${clash}.`;
  if (action === "set_shape" || action === "ensure_shape") {
    const instead = holdsSameCount(left, right)
      ? ` \`reshape\` would work: it makes a new tensor, and both shapes hold ${counted(knownProduct(left), "value")}.`
      : "";
    return `\`${action}\` only states what a shape already is and never moves a value, and ${clash}.${instead}`;
  }
  if (action?.startsWith("assign")) return `A variable keeps the shape that it was made with, and ${clash}.`;
  if (action === "run") return `Fed data must fit the shape that its placeholder promised, and ${clash}.`;
  if (!sizes)
    return `The two shapes need the same number of axes, but have ${left?.length} and ${right?.length}.`;
  if (isMatrixProduct(op)) {
    const [rows, columns] = labels?.map((name) => `\`${name}\``) ?? ["one matrix", "the other"];
    return `A matrix product pairs each row of ${rows} with each column of ${columns}, so they must be equally long, but are ${sizes[0]} and ${sizes[1]}.`;
  }
  return `The two marked sizes must be equal, but are ${sizes[0]} and ${sizes[1]}.`;
}

/** How TensorFlow refuses a Python value, eagerly and in a graph. */
const REFUSED_LITERAL = /Cannot convert .* to EagerTensor of dtype|Expected \w+, but got .* of type/s;
const FLOAT_LITERAL = /^-?((\d+\.\d*|\.\d+)(e[-+]?\d+)?|\d+e[-+]?\d+)$/i;
const isInteger = (dtype: string): boolean => /^u?int/.test(dtype);

/** A tensor keeps its dtype, while a Python value takes the one that is wanted if it is of that kind. */
function mismatch(
  { expected, actual }: Extract<Fault, { kind: "dtype_mismatch" }>,
  message: string,
  { terms = [] }: Circumstances,
): string {
  const isLiteral = REFUSED_LITERAL.test(message);
  const integer = [expected, actual].find(isInteger);
  // Of two operands, one that is written as a float must be the float of the two dtypes.
  const meetsFloat = isLiteral
    ? isInteger(expected) && actual.startsWith("float")
    : terms.length === 2 &&
      [expected, actual].includes("float32") &&
      terms.some(({ name }) => FLOAT_LITERAL.test(name));
  if (integer && meetsFloat)
    return `TensorFlow can turn a Python integer into a float, but does not turn a Python float into ${integer}, even a whole one.`;
  return isLiteral
    ? `This Python value would be ${actual} by itself, and TensorFlow does not turn it into ${expected}.`
    : `This operation never changes a dtype that a tensor already has, so ${actual} cannot stand where ${expected} is expected.`;
}

function rankRange(least: number, most: number | null): string {
  if (most === null) return `${least} or more`;
  return least === most ? String(least) : `${least} to ${most}`;
}

const indexRange = (size: number): string => `0 to ${size - 1}, or −${size} to −1 from the end`;

export function explain({ fault, op, message }: Failure, circumstances: Circumstances = {}): string | null {
  const ofWindow = explainSliding(fault, circumstances);
  if (ofWindow) return ofWindow;
  switch (fault?.kind) {
    case "rank":
    case "dimension":
      return conflict(fault, op, circumstances);
    case "broadcast":
      return `Broadcasting lines shapes up from the right and can stretch only a size of 1, so ${fault.left?.[fault.leftAxis]} cannot meet ${fault.right?.[fault.rightAxis]}.`;
    case "element_count": {
      const have = `${isFull(fault.left) ? "" : "a multiple of "}${counted(knownProduct(fault.left), "value")}`;
      const room = grouped(knownProduct(fault.right));
      return isFull(fault.right)
        ? `Every value needs exactly one place, but there ${knownProduct(fault.left) === 1 ? "is" : "are"} ${have} and shape ${shapeText(fault.right)} has room for ${room}.`
        : `−1 stands for whatever size makes the values fit, but ${have} cannot be split into groups of ${room}.`;
    }
    case "required_rank":
      return `This needs a tensor of rank ${rankRange(fault.least, fault.most)}, and was given one of rank ${fault.shape?.length}.`;
    case "axis": {
      const rank = fault.shape?.length ?? 0;
      return `There is no axis ${fault.axis}: ${rank ? `this shape's axes are ${indexRange(rank)}` : "a scalar has no axes"}.`;
    }
    case "index": {
      const size = fault.shape?.[fault.axis] ?? 0;
      return `There is no index ${fault.index}: axis ${fault.axis} ${size ? `runs from 0 to ${size - 1}` : "is empty"}.`;
    }
    case "dtype_mismatch":
      return mismatch(fault, message, circumstances);
    case "dtype_refused":
      return `This operation is not defined for ${fault.actual}${fault.allowed.length ? `, only for ${listed(fault.allowed)}` : ""}.`;
    case "needs_graph":
      return "This belongs to a graph, which is built first and run later, but eager mode runs each step at once.";
    case "needs_session":
      return "In a graph a tensor is only a plan: it has no value until a session runs it.";
    case "unfed":
      return `The placeholder \`${fault.name}\` has no value of its own, so every run that needs it must feed it one.`;
    case "uninitialized":
      return circumstances.whenFed
        ? `The variable \`${fault.name}\` has no value in this run. In a graph, a write through a handle is only a plan, which runs only if something waits for it, and this step does not. Eager mode runs every step in turn.`
        : `The variable \`${fault.name}\` has no value yet: something must assign to it before it is read.`;
    default:
      return explainPartition(message, circumstances.action) ?? null;
  }
}
