// Makes a step's call again on stand-ins, so that nothing of the document's changes, and says what came of it.
import { call, errors, Handle, type HostArray, TensorpadError } from "../../../js/wire/index";
import type { PartialShape } from "../../common/words";
import { sizeOf } from "../../tensors/layout";
import { type Arena, briefly } from "../../tensors/worker/arena";
import { inOrder, readingOf } from "../arguments";
import { actionOf, INDEX, isRandom, opensBlock, RUN } from "../catalog";
import { classOf, isTensorLike, type Outcome } from "../outcome";

/** The longest axis in a trial on miniatures. */
const MINIATURE = 2;

export interface Observation {
  /** The class of the error, if there was one. */
  failure?: string;
  /** The dtypes and shapes, or the kind of error. */
  outline: string;
  values: string;
}

/** Gives the arguments by name. `standIn` replaces the objects within what a name stands for. */
export type Caller = (arena: Arena, standIn: (value: unknown) => unknown) => Map<string, unknown>;

const handlesIn = (value: unknown): Handle[] =>
  value instanceof Handle
    ? [value]
    : typeof value === "object" && value
      ? Object.values(value).flatMap(handlesIn)
      : [];

const dtypeOf = (handle: Handle): string => call(`${classOf(handle)}.dtype`, handle) as string;
const shapeOf = (handle: Handle): PartialShape => call(`${classOf(handle)}.shape`, handle) as PartialShape;

/** The dtypes of the tensors and variables within a value. */
export const dtypesIn = (value: unknown): string[] => handlesIn(value).filter(isTensorLike).map(dtypeOf);

export const largestIn = (value: unknown): number =>
  Math.max(
    0,
    ...handlesIn(value)
      .filter(isTensorLike)
      .map((it) => sizeOf((shapeOf(it) ?? []).map((size) => size ?? 1))),
  );

/** A draw that follows the global seed would move it on, unless it is made in a graph of its own. */
const drawsFromSeed = ({ planned: { entry } }: Outcome): boolean =>
  (isRandom(entry) && !/Generator|stateless/.test(entry.name)) || entry.name === "Initializer.call";

const needsOwnGraph = (outcome: Outcome): boolean =>
  !readingOf(outcome.arena)?.eager ||
  drawsFromSeed(outcome) ||
  outcome.planned.entry.name.endsWith("get_variable");

/** Whether all that the step names has a stand-in. */
export function canTry(outcome: Outcome, named: unknown[]): boolean {
  const { entry } = outcome.planned;
  const others = needsOwnGraph(outcome)
    ? /^(Generator|Initializer)$/
    : /^(Generator|Initializer|IndexedSlices)$/;
  return (
    !!readingOf(outcome.arena) &&
    !opensBlock(entry) &&
    entry.name !== RUN &&
    handlesIn(named).every(
      (it) => others.test(it.className) || (isTensorLike(it) && dtypeOf(it) !== "resource"),
    )
  );
}

function copyOf(outcome: Outcome, arena: Arena, handle: Handle, small: boolean, inGraph: boolean): Handle {
  if (handle.className === "Generator") return arena.call("Generator.from_seed", 1);
  if (!isTensorLike(handle)) return handle;
  const met = [...outcome.operands.values()].find((item) => item.handle.identity === handle.identity)?.tensor;
  let tensor = handle.className === "EagerTensor" ? handle : met;
  if (inGraph) {
    const shape = shapeOf(tensor ?? handle);
    const sizes = small ? shape?.map((size) => size && Math.min(size, MINIATURE)) : shape;
    tensor =
      tensor && !small
        ? arena.call("constant", call("core.read", tensor), dtypeOf(tensor))
        : arena.call("compat.v1.placeholder", dtypeOf(handle), sizes);
  } else {
    tensor ??= arena.call<Handle>("Variable.read_value", handle);
    const shape = shapeOf(tensor) as number[];
    const sizes = shape.map((size) => Math.min(size, MINIATURE));
    if (small && shape.length) tensor = arena.call("slice", tensor, Array(shape.length).fill(0), sizes);
  }
  return handle.className === "Variable" ? arena.call("Variable", tensor) : (tensor as Handle);
}

function elementsOf(tensor: Handle): string {
  const { data } = call("core.read", tensor) as HostArray;
  return Array.from(data as ArrayLike<unknown>, (element) => (Object.is(element, -0) ? "-0" : element)).join(
    " ",
  );
}

function valuesOf(arena: Arena, tensors: Handle[], inGraph: boolean): string {
  if (!inGraph) return tensors.map(elementsOf).join();
  try {
    const session = arena.call("compat.v1.Session");
    arena.call(RUN, session, arena.call("compat.v1.global_variables_initializer"));
    return arena
      .call<Handle[]>(RUN, session, tensors)
      .map((it) => call("core.str", it))
      .join();
  } catch (error) {
    if (error instanceof TensorpadError) return error.name;
    throw error;
  }
}

/** The tensors by which two objects of one class can be told apart. */
function telling(arena: Arena, handle: Handle): Handle[] {
  const { className } = handle;
  if (className === "IndexedSlices") return [arena.call("IndexedSlices.values", handle)];
  if (/^(Ragged|Sparse)Tensor$/.test(className)) return arena.call<Handle[]>("Composite.tensors", handle);
  if (className !== "KeyValueTensorInitializer") return [handle];
  return ["key", "value"].map((part) => arena.call("zeros", [0], call(`${className}.${part}_dtype`, handle)));
}

function attempt(
  outcome: Outcome,
  arena: Arena,
  caller: Caller,
  small: boolean,
  inGraph: boolean,
): Observation {
  const { entry } = outcome.planned;
  const standIn = (value: unknown): unknown => {
    if (value instanceof Handle) return copyOf(outcome, arena, value, small, inGraph);
    if (handlesIn(value).length === 0) return value;
    if (Array.isArray(value)) return value.map(standIn);
    return new Map(Object.entries(value as object).map(([key, part]) => [key, standIn(part)]));
  };
  try {
    const values = caller(arena, standIn);
    for (const { name, kind } of entry.parameters) {
      if (!small || kind !== "shape" || !values.has(name)) continue;
      const sizes = call("core.parse", values.get(name));
      if (!Array.isArray(sizes)) throw new errors.ValueError("This shape has no miniature.");
      values.set(
        name,
        sizes.map((size) => Math.min(size, MINIATURE)),
      );
    }
    const isOwn =
      entry.name.startsWith("Tensor.") && (values.get("self") as Handle)?.className === "Variable";
    const name =
      entry.name === INDEX ? "core.index" : isOwn ? `Variable.${actionOf(entry.name)}` : entry.name;
    const tensors = handlesIn(arena.call(name, ...inOrder(entry.parameters, values)))
      .flatMap((it) => telling(arena, it))
      .filter((it) => isTensorLike(it) && dtypeOf(it) !== "resource");
    return {
      outline: tensors.map((it) => `${dtypeOf(it)} ${JSON.stringify(shapeOf(it))}`).join(),
      values: drawsFromSeed(outcome) ? "" : valuesOf(arena, tensors, inGraph),
    };
  } catch (error) {
    if (!(error instanceof TensorpadError)) throw error;
    return { failure: error.name, outline: `${error.name} ${error.fault?.kind}`, values: "" };
  }
}

/** With `small`, every tensor and shape is cut down, so that a large step is not paid for twice. */
export const tried = (outcome: Outcome, caller: Caller, small: boolean): Observation =>
  briefly((arena) => {
    if (!needsOwnGraph(outcome)) return attempt(outcome, arena, caller, small, false);
    const scope = arena.call("Graph.as_default", arena.call("Graph"));
    arena.call("Scope.enter", scope);
    try {
      return attempt(outcome, arena, caller, small, true);
    } finally {
      call("Scope.exit", scope);
    }
  });
