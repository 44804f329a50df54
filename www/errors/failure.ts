// An error as the core describes it: see "Errors" in docs/boundary.md.
import type { Fault as CoreFault, TensorpadError } from "../../js/wire/index";
import type { PartialShape } from "../common/words";

/** Here a dtype is only a name to show, so the notebook need not vouch for it. */
export type Fault =
  | Exclude<CoreFault, { actual: string }>
  | { kind: "dtype_mismatch"; expected: string; actual: string }
  | { kind: "dtype_refused"; actual: string; allowed: string[] };
/** A fault that lies between two shapes. */
export type Clash = Extract<Fault, { left: unknown }>;

export interface Failure {
  class: string;
  message: string;
  hint?: string | null;
  op?: string | null;
  operands?: { dtype: string; shape: PartialShape }[] | null;
  fault?: Fault | null;
}

/** What the caller knows of the call that failed, which makes the explanation more exact. */
export interface Circumstances {
  /** The last part of the function's name, as `set_shape`. */
  action?: string;
  /** What to call the fault's left and right side. */
  labels?: [string, string];
}

/** An error as plain data, which can leave a worker. */
export function failureOf({ name, reason, hint, op, operands, fault }: TensorpadError): Failure {
  return { class: name, message: reason, hint, op, operands, fault };
}
