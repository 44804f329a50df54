// TensorFlow's exceptions, with the fields that docs/boundary.md lists.
import type { DType } from "./dtypes.js";

/** Null stands for an unknown dimension, or for an unknown rank. */
export type PartialShape = (number | null)[] | null;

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

export interface TensorpadError extends Error, Readonly<ErrorDetails> {}

export interface ErrorClass {
  new (reason: string, details?: Partial<ErrorDetails> & ErrorOptions): TensorpadError;
  readonly prototype: TensorpadError;
}

function named<Class extends { prototype: Error }>(name: string, errorClass: Class): Class {
  Object.defineProperty(errorClass, "name", { value: name });
  Object.defineProperty(errorClass.prototype, "name", { value: name, writable: true, configurable: true });
  return errorClass;
}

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

const subclass = (name: string, Parent: ErrorClass): ErrorClass => named(name, class extends Parent {});

/** What every error that Tensorpad throws is an instance of. */
export const TensorpadError: ErrorClass = named("TensorpadError", withDetails(Error));

/** Extends JavaScript's own `TypeError`, so that a check for either one holds. */
const TensorTypeError: ErrorClass = named("TypeError", withDetails(TypeError));
Object.defineProperty(TensorpadError, Symbol.hasInstance, {
  value(this: ErrorClass, value: unknown) {
    const inherits = Function.prototype[Symbol.hasInstance].call(this, value);
    return inherits || (this === TensorpadError && value instanceof TensorTypeError);
  },
});

const OpError = subclass("OpError", TensorpadError);

/** The classes of the errors, named as in Python and in TensorFlow. */
export const errors = {
  TensorpadError,
  TypeError: TensorTypeError,
  ValueError: subclass("ValueError", TensorpadError),
  RuntimeError: subclass("RuntimeError", TensorpadError),
  AttributeError: subclass("AttributeError", TensorpadError),
  IndexError: subclass("IndexError", TensorpadError),
  KeyError: subclass("KeyError", TensorpadError),
  LookupError: subclass("LookupError", TensorpadError),
  OverflowError: subclass("OverflowError", TensorpadError),
  AssertionError: subclass("AssertionError", TensorpadError),
  ZeroDivisionError: subclass("ZeroDivisionError", TensorpadError),
  OperatorNotAllowedInGraphError: subclass("OperatorNotAllowedInGraphError", TensorTypeError),
  NotImplementedError: subclass("NotImplementedError", TensorpadError),
  /** TensorFlow has this, and Tensorpad does not. */
  NotInTensorpadError: subclass("NotInTensorpadError", TensorpadError),
  /** The parent of the errors that a running op raises. */
  OpError,
  FailedPreconditionError: subclass("FailedPreconditionError", OpError),
  InternalError: subclass("InternalError", OpError),
  InvalidArgumentError: subclass("InvalidArgumentError", OpError),
  NotFoundError: subclass("NotFoundError", OpError),
  OutOfRangeError: subclass("OutOfRangeError", OpError),
  ResourceExhaustedError: subclass("ResourceExhaustedError", OpError),
  UnimplementedError: subclass("UnimplementedError", OpError),
  UnknownError: subclass("UnknownError", OpError),
};

/** A class that is not listed above still gives its name to the error. */
export function createError(name: string, reason: string, details: Partial<ErrorDetails>): TensorpadError {
  const listed: Partial<Record<string, ErrorClass>> = errors;
  return new (listed[name] ?? subclass(name, TensorpadError))(reason, details);
}
