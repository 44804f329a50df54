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

export const LONGEST_TERM = 24;

/** A tensor as the code spells it. */
export interface Term {
  name: string;
  /** Left out where the page does not know it. */
  shape?: PartialShape;
}

/** What the caller knows of the call that failed, which makes the explanation more exact. */
export interface Circumstances {
  /** The last part of the function's name, as `set_shape`. */
  action?: string;
  /** What to call the fault's left and right side. */
  labels?: [string, string];
  terms?: Term[];
  /** The graph was built, and its run failed. */
  whenFed?: boolean;
}

/** An error as plain data, which can leave a worker. */
export function failureOf({ name, reason, hint, op, operands, fault }: TensorpadError): Failure {
  return { class: name, message: reason, hint, op, operands, fault };
}
