// `tf.cond` and `tf.whileLoop`: JavaScript's own `if` and `while` when eager, and an op in a trace or a graph.
import { runSynchronously } from "../bind.js";
import {
  add,
  cast,
  constant,
  convertToTensor,
  executingEagerly,
  less,
  logicalAnd,
  Tensor,
  type Variable,
} from "../generated/api.js";
import { tidy } from "../memory.js";
import type { Integer, TensorElement, TensorLike } from "../types.js";
import type { DType, TypedArray } from "../wire/dtypes.js";
import { errors } from "../wire/errors.js";
import { checkOptions } from "./mistakes.js";
import { leavesOf, mapLeaves, outline, withLeaves } from "./nests.js";
import { ask, filled, isCarried, withTraces } from "./traces.js";

/** A nest as a branch or a loop passes it on: each variable or plain value has become a tensor. */
export type Carried<T> = T extends Variable | TensorElement | TypedArray
  ? Tensor
  : T extends { dispose(): void }
    ? T
    : T extends object
      ? { -readonly [Key in keyof T]: Carried<T[Key]> }
      : T;

/** What may stand in the place of such a nest. */
export type Like<T> = T extends Tensor
  ? Tensor | Variable | TensorElement
  : T extends { dispose(): void }
    ? T
    : T extends object
      ? { readonly [Key in keyof T]: Like<T[Key]> }
      : T;

export interface WhileLoopOptions {
  maximumIterations?: Integer;
  /** In a trace, the shape that each tensor among the variables keeps, with null for a length that varies. */
  shapeInvariants?: readonly (readonly (number | null)[] | null)[];
}

const carried = (leaf: unknown, dtype?: DType): unknown =>
  leaf === undefined || leaf === null || isCarried(leaf)
    ? leaf
    : convertToTensor(leaf as TensorLike, { dtypeHint: dtype });

const structureOf = (nest: unknown): string =>
  outline(nest, (leaf) => (leaf === undefined || leaf === null ? "nothing" : "tensor")).replaceAll('"', "");

function holds(condition: TensorLike): boolean {
  if (typeof condition === "boolean") return condition;
  return tidy(() => {
    const truth = cast(condition, "bool");
    if (truth.size === 1) return truth.item();
    throw new errors.ValueError(`The condition must be a scalar, but it has shape [${truth.shape}].`, {
      hint: "To choose element by element, use tf.where.",
    });
  });
}

function requireFunctions(caller: string, functions: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(functions))
    if (typeof value !== "function") throw new errors.TypeError(`${caller}'s ${name} must be a function.`);
}

/**
 * The result of `trueFn()` if the condition holds, and else that of `falseFn()`. In a `tf.function` both are traced,
 * and must return tensors of the same dtypes in the same structure. Only the chosen one runs.
 *
 * ```js
 * const halveOrGrow = tf.function((x) => tf.cond(tf.greater(x, 10), () => tf.divide(x, 2), () => tf.add(x, 1)));
 * console.log(halveOrGrow(tf.constant(30)).item(), halveOrGrow(tf.constant(3)).item()); // => 15 4
 * ```
 */
export function cond<Result>(
  pred: TensorLike,
  trueFn: () => Result,
  falseFn: () => NoInfer<Like<Carried<Result>>>,
): Carried<Result> {
  requireFunctions("cond", { trueFn, falseFn });
  const branches = [trueFn, falseFn].map(
    (f) => () => mapLeaves(runSynchronously("cond", f), (leaf) => carried(leaf)),
  );
  if (executingEagerly()) return branches[holds(pred) ? 0 : 1]() as Carried<Result>;
  return withTraces("cond", branches, [], ([then, otherwise]) => {
    const [first, second] = [then, otherwise].map(({ layout }) => structureOf(layout));
    if (first !== second)
      throw new errors.TypeError(
        `cond's branches must return one structure, but they return ${first} and ${second}.`,
      );
    return filled(then.layout, ask("core.cond", pred, then.trace, otherwise.trace)) as Carried<Result>;
  });
}

/**
 * Replaces the loop's variables with `body(...variables)` for as long as `cond(...variables)` holds, and gives their
 * last values. In a `tf.function` the body is traced once, and each variable must keep its dtype and shape.
 *
 * ```js
 * const [count, power] = tf.whileLoop((_, x) => tf.less(x, 100), (i, x) => [tf.add(i, 1), tf.multiply(x, 3)], [0, 1]);
 * console.log(count.item(), power.item()); // => 5 243
 * ```
 */
export function whileLoop<Variables extends readonly unknown[] | []>(
  cond: (...variables: CarriedList<Variables>) => TensorLike,
  body: (...variables: CarriedList<Variables>) => NoInfer<Like<CarriedList<Variables>>>,
  loopVars: Variables,
  options?: WhileLoopOptions,
): CarriedList<Variables>;
export function whileLoop(
  cond: unknown,
  body: unknown,
  loopVars: unknown,
  options: WhileLoopOptions = {},
): unknown {
  requireFunctions("whileLoop", { cond, body });
  if (!Array.isArray(loopVars)) throw new errors.TypeError("whileLoop's loopVars must be an array.");
  checkOptions("whileLoop", options, ["maximumIterations", "shapeInvariants"]);

  const initial = leavesOf(loopVars).map((leaf) => carried(leaf)) as Tensor[];
  const structure = structureOf(loopVars);
  const applied = (f: unknown, values: Tensor[]) =>
    runSynchronously("whileLoop", f, ...(withLeaves(loopVars, values) as unknown[]));
  const test = (values: Tensor[]) => applied(cond, values) as TensorLike;
  const advance = (values: Tensor[]) => {
    const next = applied(body, values);
    if (structureOf(next) !== structure)
      throw new errors.ValueError(
        `The loop starts with ${structure}, but its body returns ${structureOf(next)}.`,
      );
    return leavesOf(next).map((leaf, index) => carried(leaf, values[index]?.dtype)) as Tensor[];
  };
  if (!executingEagerly()) return withLeaves(loopVars, tracedLoop(test, advance, initial, options));
  const most = Number(options.maximumIterations ?? Infinity);
  let values = initial;
  for (let step = 0; step < most && holds(test(values)); step++) values = advance(values);
  return withLeaves(loopVars, values);
}

type CarriedList<List extends readonly unknown[]> = { -readonly [Index in keyof List]: Carried<List[Index]> };

function tracedLoop(
  test: (values: Tensor[]) => TensorLike,
  advance: (values: Tensor[]) => Tensor[],
  initial: Tensor[],
  { maximumIterations: limit, shapeInvariants }: WhileLoopOptions,
): Tensor[] {
  if (shapeInvariants && shapeInvariants.length !== initial.length)
    throw new errors.ValueError(
      `The loop has ${initial.length} variables, but ${shapeInvariants.length} shapeInvariants.`,
    );
  const within = (value: Tensor, shape: unknown) =>
    value instanceof Tensor ? [shape, value.dtype, null] : [value, shape];
  const specs = shapeInvariants?.map((shape, index) => within(initial[index], shape)) ?? initial;
  const continues = ([step, ...values]: Tensor[]) => {
    const goesOn = convertToTensor(test(values));
    return limit === undefined || limit === Infinity
      ? goesOn
      : logicalAnd(less(step, cast(limit, "int32")), goesOn);
  };
  const counting = ([step, ...values]: Tensor[]) => [add(step, 1), ...advance(values)];
  const first = constant(0, "int32");
  return withTraces("while", [continues, counting], [first, ...specs], ([condition, body]) =>
    (ask("core.while_loop", condition.trace, body.trace, [first, ...initial]) as Tensor[]).slice(1),
  );
}
