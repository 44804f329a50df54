import { bind, isArray, popOptions } from "../bind.js";
import type { Tensor, Variable } from "../generated/classes.js";
import type { Index, TensorLike } from "../types.js";
import { errors } from "../wire/errors.js";
import { call } from "../wire/invoke.js";
import { camelCase } from "../wire/values.js";
import { indexTuple, TensorBase } from "./tensor.js";

type Constraint = (value: Tensor) => Tensor;

const CONSTRAINT_POSITION = 8;
const assignIndex = bind("core.assign_index");
const constraints = new WeakMap<object, Constraint>();

/** A graph's variable outlives the last reference to its object, and so must its constraint. */
const constrainedInGraphs: object[] = [];

const evaluate = (initial: unknown): unknown => (typeof initial === "function" ? initial() : initial);

/** The core never calls back, so the two arguments that may be functions are dealt with here. */
export abstract class VariableBase extends TensorBase {
  protected constructor(...args: unknown[]) {
    const entries = popOptions(args)?.entries ?? [];
    const { constraint = args[CONSTRAINT_POSITION], ...options } = Object.fromEntries(entries);
    if (constraint != null && typeof constraint !== "function") {
      throw new errors.ValueError("Argument `constraint` must be None or a callable.");
    }
    for (const [key, value] of entries) if (camelCase(key) === "initialValue") options[key] = evaluate(value);
    const positional = args.map((value, position) => {
      if (position === 0) return evaluate(value);
      return position === CONSTRAINT_POSITION ? undefined : value;
    });
    super(...positional, options);
    if (!constraint) return;
    constraints.set(this, constraint as Constraint);
    if (!call("executing_eagerly")) constrainedInGraphs.push(this);
  }

  /** The function that an optimizer is to apply after each update. As in TensorFlow, `assign` ignores it. */
  get constraint(): Constraint | null {
    return constraints.get(this) ?? null;
  }

  /** Python's `v[0, 1:3].assign(value)`, as `v.assignAt([0, "1:3"], value)`. */
  assignAt(indices: Exclude<Index, readonly unknown[]> | readonly Index[], value: TensorLike): Variable {
    return assignIndex([this, indexTuple(isArray(indices) ? indices : [indices]), value]) as Variable;
  }
}
