// A step's fields as the values that the core is called with.
import {
  call,
  camelCase,
  type DType,
  errors,
  Handle,
  HostArray,
  Keywords,
  Source,
  Tuple,
} from "../../js/wire/index";
import { Shape } from "../../js/wire/shape";
import type { Arena } from "../tensors/worker/arena";
import type { Parameter } from "./catalog";
import { type Expression, pathText } from "./expression";
import { classOf, unlessRefused } from "./outcome";
import { passed, passingTo } from "./passing";
import type { Argument } from "./plan";
import type { Language } from "./results";

export interface Scope {
  arena: Arena;
  lookUp(name: string): unknown;
}

/** Fields are read as Python reads them, where `[]` is float32. The package takes it for indices too. */
export function readEmptyListsAs(language: Language): void {
  call("core.keep_empty_lists_float32", language === "Python");
}

/** A name or a dtype needs no quotes in its field. Null when the core is to read the text. */
export function plainWord({ kind }: Parameter, text: string): string | null {
  const word = text.trim();
  if (!["text", "dtype"].includes(kind) || /^(None$|["'[])/.test(word)) return null;
  return kind === "dtype" ? word.replace(/^(tf|np)\./, "") : word;
}

const shapes = new WeakSet<object>();

/** Notes that a list is a `TensorShape`, which an empty one does not show. */
export function asShape(value: unknown): unknown {
  if (Array.isArray(value)) shapes.add(value);
  return value;
}

export const isScalarShape = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 0 && shapes.has(value);

function member({ arena }: Scope, owner: unknown, key: string | number, whole: string): unknown {
  if (owner instanceof Handle && typeof key === "string") {
    const value = unlessRefused(() => arena.call(`${classOf(owner)}.${key}`, owner));
    if (value !== undefined) return key === "shape" ? asShape(value) : value;
  } else if (Array.isArray(owner) && typeof key === "number" && owner.at(key) !== undefined) {
    return owner.at(key);
  } else if (typeof key === "string" && Object.hasOwn(Object(owner), camelCase(key))) {
    return (owner as Record<string, unknown>)[camelCase(key)];
  }
  const hint =
    owner instanceof Handle && typeof key === "number"
      ? "Add an `index` step to take a part of a tensor."
      : null;
  throw new errors.AttributeError(`There is no ${whole}.`, { hint });
}

export type Reference = Extract<Expression, { kind: "reference" }>;

/** What a step met when its fields were read, which is what its line of code must say. */
export interface Reading {
  eager: boolean;
  /** For each name, by its text: the value at each point of its path, as far as that leads. */
  trails: Map<string, unknown[]>;
}

const readings = new WeakMap<Arena, Reading>();

/** By the step's arena. Nothing for a step that has not run. */
export const readingOf = (arena: Arena): Reading | undefined => readings.get(arena);

const isSize = (value: unknown): boolean => value === null || Number.isInteger(value);

/** Sizes come out of the core as JavaScript's numbers, and go back in as what they are in Python. */
function asInPython(value: unknown): unknown {
  if (typeof value === "number") return new Source(String(value));
  const isShape =
    Array.isArray(value) && (shapes.has(value) || (value.every(isSize) && value.some(Number.isInteger)));
  return isShape ? new Shape(value) : value;
}

function evaluate(expression: Expression, resolve: (reference: Reference) => unknown): unknown {
  const inner = (part: Expression): unknown => evaluate(part, resolve);
  switch (expression.kind) {
    case "literal":
      return new Source(expression.text);
    case "reference":
      return asInPython(resolve(expression));
    case "list":
      return expression.items.map(inner);
    case "tuple":
      return new Tuple(expression.items.map(inner));
    case "dict":
      return new Map(expression.entries.map(([key, value]) => [inner(key), inner(value)]));
  }
}

const isList = (value: unknown): boolean =>
  value instanceof Tuple ||
  Array.isArray(value instanceof Source ? unlessRefused(() => call("core.parse", value)) : value);

/** The argument, with each name standing for what `resolve` gives. */
export function resolvedArgument(
  { parameter, expression }: Argument,
  resolve: (reference: Reference) => unknown,
): unknown {
  if (expression.kind === "array") {
    const { dtype, shape, bytes } = expression.data;
    return new HostArray(dtype as DType, shape, bytes);
  }
  const word = expression.kind === "literal" ? plainWord(parameter, expression.text) : null;
  const value = word ?? evaluate(expression, resolve);
  return parameter.variadic && !isList(value) ? [value] : value;
}

export function valueOfArgument(scope: Scope, argument: Argument): unknown {
  const reading = readings.get(scope.arena) ?? {
    eager: call("executing_eagerly") as boolean,
    trails: new Map(),
  };
  readings.set(scope.arena, reading);
  return resolvedArgument(argument, ({ name, path }) => {
    const whole = pathText(name, path);
    const trail = [scope.lookUp(name)];
    if (!reading.trails.has(whole)) reading.trails.set(whole, trail);
    for (const key of path) trail.push(member(scope, trail.at(-1), key, whole));
    return passed(trail.at(-1), passingTo(argument.parameter, reading.eager), scope.arena);
  });
}

/** The values in the order of the parameters, with those that have no position by name. */
export function inOrder(parameters: Parameter[], values: Map<string, unknown>): unknown[] {
  const positional = parameters
    .filter((parameter) => !parameter.keyword_only)
    .map(({ name }) => values.get(name));
  while (positional.length > 0 && positional.at(-1) === undefined) positional.pop();
  const named = parameters.filter(({ name, keyword_only }) => keyword_only && values.has(name));
  if (named.length === 0) return positional;
  return [...positional, new Keywords(Object.fromEntries(named.map(({ name }) => [name, values.get(name)])))];
}
