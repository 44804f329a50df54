// The edits that would mend a failed step, worked out from the error's fields.

import { type PartialShape, shapeText } from "../common/words";
import type { Doc, Step, StoredStep } from "../document/format";
import { actionOf, isPlaceholder, RUN } from "../engine/catalog";
import type { Operand, StepResult } from "../engine/results";
import { isFull, isMatrixProduct, knownProduct, shapesThatFit } from "../errors/explain";
import type { Circumstances, Clash } from "../errors/failure";

export interface Remedy {
  label: string;
  /** Changes to the failed step. */
  step?: Partial<Step>;
  /** A step to put before it, whose result then takes this parameter's place. */
  before?: { parameter: string; step: StoredStep };
  mode?: Doc["mode"];
}

const sameShape = (a: PartialShape, b: PartialShape): boolean => shapeText(a) === shapeText(b);
const stem = ({ name }: Operand): string => name.replace(/\W+/g, "_").replace(/_$/, "");

/** What the two sides of a fault are, in the step's own words. */
export function circumstancesOf(step: Step, { failure, operands, failedWhenFed }: StepResult): Circumstances {
  const feeding = isPlaceholder(step.op) && failedWhenFed;
  const action = feeding ? "run" : actionOf(step.op);
  const fault = failure?.fault;
  const sides =
    fault && ("left" in fault ? [fault.left, fault.right] : "shape" in fault ? [fault.shape] : []);
  const unused = [...operands];
  const other = /shape$|broadcast_to/.test(action) ? "asked for" : "given";
  const [first = other, second = other] = (sides ?? []).map((shape, side) => {
    if (action === "run") return side === 0 ? "placeholder" : "fed";
    const at = unused.findIndex((operand) => sameShape(operand.shape, shape));
    return at < 0 ? undefined : unused.splice(at, 1)[0].name;
  });
  return { action, labels: first === second && first === other ? ["first", "second"] : [first, second] };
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

function broadcasts(left: PartialShape, right: PartialShape): boolean {
  return !!left?.every((size, axis) => {
    const other = right?.[axis - left.length + right.length] ?? 1;
    return size === null || size === 1 || other === 1 || size === other;
  });
}

function forShapes(step: Step, fault: Clash, result: StepResult): Remedy[] {
  const action = actionOf(step.op);
  const withArgs = (label: string, args: Step["args"]): Remedy => ({
    label,
    step: { args: { ...step.args, ...args } },
  });
  const [first, second] = result.operands;

  if ((action === "set_shape" || action === "ensure_shape") && first && !result.failedWhenFed) {
    const wanted = sameShape(first.shape, fault.left) ? fault.right : fault.left;
    const unknowns = wanted?.filter((size) => size === null).length ?? 2;
    const [have, room] = [knownProduct(first.shape), knownProduct(wanted)];
    const fits = isFull(first.shape)
      ? unknowns
        ? have % room === 0
        : have === room
      : unknowns > 0 || room % have === 0;
    const shape = shapeText(wanted?.map((size) => size ?? -1) ?? null);
    const reshape = { op: "reshape", name: step.name || "reshaped", args: { tensor: first.name, shape } };
    return [
      ...(fits && unknowns < 2 ? [{ label: "Use `reshape` instead", step: reshape }] : []),
      withArgs(`Keep ${shapeText(first.shape)}`, { shape: shapeText(first.shape) }),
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
      ["transpose_b", second, first.shape.at(-1) === second.shape.at(-1)],
      ["transpose_a", first, first.shape.at(-2) === second.shape.at(-2)],
    ] as const;
    const untouched = !step.args.transpose_a?.includes("True") && !step.args.transpose_b?.includes("True");
    return ways.flatMap(([flag, { name }, fits]) =>
      fits && untouched ? withArgs(`Transpose \`${name}\``, { [flag]: "True" }) : [],
    );
  }
  const [short, long] = first.shape.length < second.shape.length ? [first, second] : [second, first];
  return fault.kind === "broadcast" && broadcasts([...(short.shape ?? []), 1], long.shape)
    ? [expansionOf(short, -1)]
    : [];
}

/** `feeds` is what the document's placeholders are fed. */
export function remediesFor(step: Step, result: StepResult, feeds: string): Remedy[] {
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
    case "unfed":
      return step.op === RUN && feeds ? withArg("Feed it the placeholders' values", "feed_dict", feeds) : [];
    default:
      return [];
  }
}
