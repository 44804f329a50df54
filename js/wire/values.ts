// Values that cross the boundary and have no native form in JavaScript.
import type { DType, TypedArray } from "./dtypes.js";

/** A value as a person typed it, which the core reads by Python's rules. */
export class Source {
  constructor(readonly text: string) {}
}

/** One item between Python's square brackets, such as `1:3`. */
export class Subscript extends Source {}

/** Arguments by name, as the last argument of a call. */
export class Keywords {
  readonly entries: [string, unknown][];

  constructor(named: object) {
    this.entries = Object.entries(named);
  }
}

export class Tuple {
  constructor(readonly items: readonly unknown[]) {}
}

/** Elements as the core stores them: half types as their bits, complex parts interleaved. */
export class HostArray {
  constructor(
    readonly dtype: DType,
    readonly shape: number[],
    readonly data: TypedArray | Uint8Array[],
  ) {}
}

/** Also true of an object literal from another realm. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export const camelCase = (name: string): string =>
  name.replace(/\B_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());

export const withCamelCaseKeys = (fields: object): object =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [camelCase(key), value]));
