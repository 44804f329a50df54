// TensorFlow's exceptions, with the fields that docs/boundary.md lists.
import type { DType } from "./dtypes.js";
import type { PartialShape } from "./shape.js";

export interface Operand {
  dtype: DType;
  shape: PartialShape;
}

/** Which rank, axis or dtype an error is about. */
export type Fault =
  | { kind: "rank" | "element_count"; left: PartialShape; right: PartialShape }
  | {
      kind: "dimension" | "broadcast";
      left: PartialShape;
      right: PartialShape;
      leftAxis: number;
      rightAxis: number;
    }
  | { kind: "required_rank"; shape: PartialShape; least: number; most: number | null }
  | { kind: "axis"; shape: PartialShape; axis: number }
  | { kind: "index"; shape: PartialShape; axis: number; index: number }
  | { kind: "dtype_mismatch"; expected: DType; actual: DType }
  | { kind: "dtype_refused"; actual: DType; allowed: DType[] }
  | { kind: "needs_graph" | "needs_session" }
  | { kind: "unfed" | "uninitialized"; name: string };

export interface ErrorDetails {
  /** The cause, in TensorFlow's words. `message` is this and the hint. */
  reason: string;
  /** The way out. */
  hint: string | null;
  /** The op that failed. */
  op: string | null;
  operands: Operand[];
  fault: Fault | null;
}

export type BindingProblem =
  { name: "too_many"; argument: number } | { name: "unexpected" | "repeated" | "missing"; argument: string };

/** What went wrong, where JavaScript has its own words for it. */
export type ErrorKind =
  | { name: "binding"; function: string; parameters: string[]; problem: BindingProblem }
  | {
      name:
        | "thrown"
        | "not_a_dtype"
        | "none_as_tensor"
        | "mixed_dtypes"
        | "eval_when_eager"
        | "no_default_session"
        | "bad_feeds"
        | "out_of_memory";
    };

export interface TensorpadError extends Error, Readonly<ErrorDetails> {}

/** The name lets a compiler tell one class from another. */
type Named<Name extends string> = TensorpadError & { name: Name };

export interface ErrorClass<Name extends string = string> {
  new (reason: string, details?: Partial<ErrorDetails> & { cause?: unknown }): Named<Name>;
  readonly prototype: Named<Name>;
}

function subclass<Name extends string>(name: Name, Parent: ErrorClass): ErrorClass<Name> {
  const errorClass = class extends Parent {};
  Object.defineProperty(errorClass, "name", { value: name });
  Object.defineProperty(errorClass.prototype, "name", { value: name, writable: true, configurable: true });
  return errorClass as ErrorClass as ErrorClass<Name>;
}

const subclasses = <Name extends string>(Parent: ErrorClass, ...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, subclass(name, Parent)])) as { [N in Name]: ErrorClass<N> };

function withDetails(Native: ErrorConstructor): ErrorClass {
  return class extends Native {
    constructor(reason: string, details: Partial<ErrorDetails> & ErrorOptions = {}) {
      const { hint = null, op = null, operands = [], fault = null } = details;
      super(hint ? `${reason}\n${hint}` : reason, details);
      Object.assign(this, { op, operands, fault });
      // The message already shows these two, so consoles need not list them.
      Object.defineProperties(this, { reason: { value: reason }, hint: { value: hint } });
    }
  } as unknown as ErrorClass;
}

/** What every error that Tensorpad throws is an instance of. */
export const TensorpadError: ErrorClass = subclass("TensorpadError", withDetails(Error));

/** Extends JavaScript's own `TypeError`, so that a check for either one holds. */
const TensorTypeError = subclass<errors.TypeError["name"]>("TypeError", withDetails(TypeError));
Object.defineProperty(TensorpadError, Symbol.hasInstance, {
  value(this: ErrorClass, value: unknown) {
    const inherits = Function.prototype[Symbol.hasInstance].call(this, value);
    return inherits || (this === TensorpadError && value instanceof TensorTypeError);
  },
});

const OpError = subclass<errors.OpError["name"]>("OpError", TensorpadError);

/** The classes of the errors, named as in Python and in TensorFlow. */
export const errors = {
  TensorpadError,
  TypeError: TensorTypeError,
  OpError,
  ...subclasses(TensorTypeError, "OperatorNotAllowedInGraphError"),
  ...subclasses(
    TensorpadError,
    "ValueError",
    "RuntimeError",
    "AttributeError",
    "IndexError",
    "KeyError",
    "LookupError",
    "OverflowError",
    "AssertionError",
    "ZeroDivisionError",
    "NotImplementedError",
    "NotInTensorpadError",
  ),
  ...subclasses(
    OpError,
    "DataLossError",
    "FailedPreconditionError",
    "InternalError",
    "InvalidArgumentError",
    "NotFoundError",
    "OutOfRangeError",
    "ResourceExhaustedError",
    "UnimplementedError",
    "UnknownError",
  ),
};

export declare namespace errors {
  type TensorpadError = Named<string>;
  type TypeError = Named<"TypeError" | "OperatorNotAllowedInGraphError">;
  type OperatorNotAllowedInGraphError = Named<"OperatorNotAllowedInGraphError">;
  type ValueError = Named<"ValueError">;
  type RuntimeError = Named<"RuntimeError">;
  type AttributeError = Named<"AttributeError">;
  type IndexError = Named<"IndexError">;
  type KeyError = Named<"KeyError">;
  type LookupError = Named<"LookupError">;
  type OverflowError = Named<"OverflowError">;
  type AssertionError = Named<"AssertionError">;
  type ZeroDivisionError = Named<"ZeroDivisionError">;
  type NotImplementedError = Named<"NotImplementedError">;
  /** TensorFlow has this, and Tensorpad does not. */
  type NotInTensorpadError = Named<"NotInTensorpadError">;
  /** The parent of the errors that a running op raises. */
  type OpError = Named<
    | "OpError"
    | (
        | DataLossError
        | FailedPreconditionError
        | InternalError
        | InvalidArgumentError
        | NotFoundError
        | OutOfRangeError
        | ResourceExhaustedError
        | UnimplementedError
        | UnknownError
      )["name"]
  >;
  type DataLossError = Named<"DataLossError">;
  type FailedPreconditionError = Named<"FailedPreconditionError">;
  type InternalError = Named<"InternalError">;
  type InvalidArgumentError = Named<"InvalidArgumentError">;
  type NotFoundError = Named<"NotFoundError">;
  type OutOfRangeError = Named<"OutOfRangeError">;
  type ResourceExhaustedError = Named<"ResourceExhaustedError">;
  type UnimplementedError = Named<"UnimplementedError">;
  type UnknownError = Named<"UnknownError">;
}
