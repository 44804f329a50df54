// The edits that might mend a failed step, worked out from the error's fields.

import { listed, type PartialShape, shapeText } from "../common/words";
import type { Doc, Step } from "../document/format";
import { actionOf, isPlaceholder, RUN } from "../engine/catalog";
import { parseExpression } from "../engine/expression";
import type { Operand, StepResult } from "../engine/results";
import { isFull, isMatrixProduct, knownProduct, shapesThatFit } from "../errors/explain";
import type { Circumstances, Clash, Term } from "../errors/failure";
import { alignments } from "./alignments";
import type { NewStep } from "./start/derivative";
import { type Addition, windowRemedies } from "./windowFixes";

export interface Remedy {
  label: string;
  /** Changes to the failed step. */
  step?: Partial<Step>;
  before?: Addition;
  /** A second such step, for another parameter. */
  beside?: Addition;
  mode?: Doc["mode"];
  /** New fields for other steps, by their ids. */
  edits?: Record<string, Step["args"]>;
  added?: NewStep[];
  /** Steps that go before another, or else to the end. */
  move?: { ids: string[]; before?: string };
  /** The ids of steps that work, and must go on working. */
  spares?: string[];
  /** The field that names the one source by which the step must then give a gradient. */
  gradientBy?: Step["args"];
  /** Of several with one purpose, only the first that works is offered. It is the label unless given. */
  purpose?: string;
}

export const additionsOf = ({ before, beside }: Remedy): Addition[] => [before, beside].filter((it) => !!it);

const sameShape = (a: PartialShape, b: PartialShape): boolean => shapeText(a) === shapeText(b);
const stem = ({ name }: Operand): string => name.replace(/\W+/g, "_").replace(/_$/, "");

/** What the two sides of a fault are, in the step's own words. */
export function circumstancesOf(step: Step, result: StepResult): Circumstances {
  const { failure, failedWhenFed: whenFed, terms = result.operands } = result;
  const action = isPlaceholder(step.op) && whenFed ? "run" : actionOf(step.op);
  const known = { action, terms, whenFed };
  if (action === "run")
    return { ...known, labels: [isPlaceholder(step.op) ? step.name : "placeholder", "fed"] };
  if (action === "set_shape" && whenFed) return { ...known, labels: ["promised", "fed"] };

  const fault = failure?.fault;
  const sides = !fault
    ? []
    : "left" in fault
      ? [fault.left, fault.right]
      : "shape" in fault
        ? [fault.shape]
        : [];
  const unused: Term[] = [...terms];
  const take = (wanted: (term: Term) => boolean): string | undefined => {
    const at = unused.findIndex(wanted);
    return at < 0 ? undefined : unused.splice(at, 1)[0].name;
  };
  const other = /shape$|broadcast_to/.test(action) ? "asked for" : "given";
  const [first = other, second = other] = sides
    .map((side) => take(({ shape }) => shape !== undefined && sameShape(shape, side)))
    .map((name) => name ?? take(({ shape }) => !shape || !isFull(shape)) ?? take(() => true));
  return { ...known, labels: [first, second] };
}

function castOf(operand: Operand, dtype: string): Remedy {
  const step = { name: `${stem(operand)}_${dtype}`, op: "cast", args: { x: operand.name, dtype } };
  return { label: `Cast \`${operand.name}\` to ${dtype}`, before: { parameter: operand.parameter, step } };
}

function expansionOf(operand: Operand, axis: number): Remedy {
  const shape = operand.shape?.toSpliced(axis < 0 ? operand.shape.length : axis, 0, 1) ?? null;
  const step = {
    name: `${stem(operand)}_expanded`,
    op: "expand_dims",
    args: { input: operand.name, axis: String(axis) },
  };
  return {
    label: `Give \`${operand.name}\` shape ${shapeText(shape)}`,
    before: { parameter: operand.parameter, step },
  };
}

/** Fits one operand to the other. Only where neither fits does the result get an axis that neither had. */
function forBroadcast(first: Operand, second: Operand): Remedy[] {
  const fitted = (operand: Operand, over: Operand): Remedy[] =>
    alignments(operand.shape, over.shape).map((shape) => {
      if (sameShape(shape, [...(operand.shape ?? []), 1])) return expansionOf(operand, -1);
      const args = { tensor: operand.name, shape: shapeText(shape) };
      return {
        label: `Give \`${operand.name}\` shape ${args.shape}`,
        before: {
          parameter: operand.parameter,
          step: { name: `${stem(operand)}_reshaped`, op: "reshape", args },
        },
      };
    });
  const [short, long] =
    (first.shape?.length ?? 0) < (second.shape?.length ?? 0) ? [first, second] : [second, first];
  const remedies = [...fitted(short, long), ...fitted(long, short)];
  if (remedies.length > 0) return remedies;
  if (short.shape?.length !== 2 || !sameShape(short.shape.toReversed(), long.shape))
    return [expansionOf(short, -1)];
  const step = { name: `${stem(short)}_transposed`, op: "transpose", args: { a: short.name } };
  return [{ label: `Transpose \`${short.name}\``, before: { parameter: short.parameter, step } }];
}

/** The names that a `feed_dict` gives values to. */
export function fedNames(feeds: string): string[] {
  const expression = parseExpression(feeds, () => true);
  if (expression.kind !== "dict") return [];
  return expression.entries.flatMap(([key]) => (key.kind === "reference" ? key.name : []));
}

/** What the run feeds already stays. */
function feeding({ args }: Step, feeds: string): Remedy {
  const names = fedNames(feeds).map((name) => `\`${name}\``);
  const entries = [args.feed_dict ?? "", feeds]
    .filter((text) => fedNames(text).length > 0)
    .map((text) => text.trim().replace(/^\{|,?\s*\}?$/g, ""));
  return {
    label: `Feed ${listed(names)} the values from ${names.length > 1 ? "their steps" : "its step"}`,
    step: { args: { ...args, feed_dict: `{${entries.join(", ")}}` } },
  };
}

function forShapes(step: Step, fault: Clash, result: StepResult): Remedy[] {
  const action = actionOf(step.op);
  const withArgs = (label: string, args: Step["args"]): Remedy => ({
    label,
    step: { args: { ...step.args, ...args } },
  });
  const [first, second] = result.operands;

  if ((action === "set_shape" || action === "ensure_shape") && first) {
    const others = [fault.left, fault.right].filter((side) => !sameShape(side, first.shape));
    const restated = (verb: string, shape: PartialShape): Remedy =>
      withArgs(shape ? `${verb} ${shapeText(shape)}` : "Promise no shape", { shape: shapeText(shape) });
    // In a run, one side is the data's shape and the other the promise.
    const promised = !result.failedWhenFed
      ? others.at(-1)
      : action === "set_shape"
        ? fault.left
        : fault.right;
    const shape = shapeText(promised?.map((size) => size ?? -1) ?? null);
    const reshape = { op: "reshape", name: step.name || "reshaped", args: { tensor: first.name, shape } };
    return [
      { label: "Use `reshape` instead", step: reshape },
      restated("Keep", first.shape),
      ...(result.failedWhenFed ? others.map((side) => restated("Use", side)) : []),
    ];
  }
  if (fault.kind === "element_count" && "shape" in step.args && isFull(fault.left)) {
    return shapesThatFit(knownProduct(fault.left), fault.right).map((shape) =>
      withArgs(`Use ${shapeText(shape)}`, { shape: shapeText(shape) }),
    );
  }
  if (isPlaceholder(step.op) && result.failedWhenFed) {
    const { left, right } = fault;
    const loose =
      left?.length === right?.length
        ? left?.map((size, axis) => (size === right?.[axis] ? size : null))
        : null;
    return [
      withArgs(`Let the placeholder take ${loose ? shapeText(loose) : "any shape"}`, {
        shape: shapeText(loose ?? null),
      }),
    ];
  }
  if (!first?.shape || !second?.shape) return [];
  if (isMatrixProduct(result.failure?.op) && action === "matmul") {
    const ways = [
      ["transpose_b", second, "right"],
      ["transpose_a", first, "left"],
    ] as const;
    return ways.map(([flag, { name }, side]) => {
      const which = first.name === second.name ? `the ${side} \`${name}\`` : `\`${name}\``;
      return step.args[flag]?.includes("True")
        ? withArgs(`Do not transpose ${which}`, { [flag]: "False" })
        : withArgs(`Transpose ${which}`, { [flag]: "True" });
    });
  }
  return fault.kind === "broadcast" ? forBroadcast(first, second) : [];
}

/** Candidates, which `thatWork` must try before any is offered. `feeds` has values for what a run leaves unfed. */
export function remediesFor(step: Step, result: StepResult, feeds: string): Remedy[] {
  const forWindow = windowRemedies(step, result);
  if (forWindow) return forWindow;
  const fault = result.failure?.fault;
  // A variable cannot be replaced by a cast of itself.
  const operands = result.operands.filter(
    ({ parameter }) => !["self", "resource", "ref"].includes(parameter),
  );
  const withArg = (label: string, name: string, text: string): Remedy[] => [
    { label, step: { args: { ...step.args, [name]: text } } },
  ];
  switch (fault?.kind) {
    case "rank":
    case "dimension":
    case "broadcast":
    case "element_count":
      return forShapes(step, fault, result);
    case "required_rank":
      return operands
        .filter(({ shape }) => shape?.length === fault.least - 1)
        .map((operand) => expansionOf(operand, operand === operands[0] ? 0 : -1));
    case "axis":
      return "axis" in step.args && fault.shape?.length ? withArg("Use the last axis", "axis", "-1") : [];
    case "dtype_mismatch": {
      // Casts toward a float come first, since they lose least.
      const targets = [fault.expected, fault.actual].sort(
        (a, b) => Number(b.includes("float")) - Number(a.includes("float")),
      );
      const casts = targets.flatMap((dtype) =>
        operands
          .filter((operand) => operand.dtype !== dtype && targets.includes(operand.dtype))
          .map((operand) => castOf(operand, dtype)),
      );
      const declared = step.args.dtype?.trim() === fault.expected;
      return declared ? [...withArg(`Make it ${fault.actual}`, "dtype", fault.actual), ...casts] : casts;
    }
    case "dtype_refused": {
      const dtype = ["float32", "int32", ...fault.allowed].find((it) => fault.allowed.includes(it));
      const refused = operands.filter(
        (operand) => operand.dtype === fault.actual && operand.dtype !== "string",
      );
      return dtype ? refused.map((operand) => castOf(operand, dtype)) : [];
    }
    case "needs_graph":
      return [{ label: "Switch to a graph", mode: "graph" }];
    case "needs_session":
      return [{ label: "Switch to eager mode", mode: "eager" }];
    case "uninitialized":
      return result.failedWhenFed ? [{ label: "Switch to eager mode", mode: "eager" }] : [];
    case "unfed":
      return step.op === RUN && feeds ? [feeding(step, feeds)] : [];
    default:
      return [];
  }
}
