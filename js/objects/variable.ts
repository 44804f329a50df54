import { bind, isArray } from "../bind.js";
import type { Tensor, Variable } from "../generated/classes.js";
import type { Index, TensorLike } from "../types.js";
import type { DType } from "../wire/dtypes.js";
import { call } from "../wire/invoke.js";
import { indexTuple, TensorBase } from "./tensor.js";

type Constraint = (value: Tensor) => Tensor;

const assignIndex = bind("core.assign_index");

export abstract class VariableBase<Carried extends DType = DType> extends TensorBase<Carried> {
  /** The function that an optimizer is to apply after each update. As in TensorFlow, `assign` ignores it. */
  get constraint(): Constraint | null {
    return call("core.constraint", this) as Constraint | null;
  }

  /** Python's `v[0, 1:3].assign(value)`, as `v.assignAt([0, "1:3"], value)`. */
  assignAt(indices: Exclude<Index, readonly unknown[]> | readonly Index[], value: TensorLike): Variable {
    return assignIndex([this, indexTuple(isArray(indices) ? indices : [indices]), value]) as Variable;
  }
}
