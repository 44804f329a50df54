// A step's fields as the values that the core is called with.
import {
  camelCase,
  type DType,
  errors,
  Handle,
  HostArray,
  Keywords,
  Source,
  Tuple,
} from "../../js/wire/index";
import type { Arena } from "../tensors/worker/arena";
import type { Parameter } from "./catalog";
import { type Expression, pathText } from "./expression";
import { classOf, unlessRefused } from "./outcome";
import type { Argument } from "./plan";

export interface Scope {
  arena: Arena;
  lookUp(name: string): unknown;
}

/** A name or a dtype needs no quotes in its field. Null when the core is to read the text. */
export function plainWord({ kind }: Parameter, text: string): string | null {
  const word = text.trim();
  if (!["text", "dtype"].includes(kind) || /^(None$|["'[])/.test(word)) return null;
  return kind === "dtype" ? word.replace(/^(tf|np)\./, "") : word;
}

function member({ arena }: Scope, owner: unknown, key: string | number, whole: string): unknown {
  if (owner instanceof Handle && typeof key === "string") {
    const value = unlessRefused(() => arena.call(`${classOf(owner)}.${key}`, owner));
    if (value !== undefined) return value;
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

function evaluate(scope: Scope, expression: Expression): unknown {
  const inner = (part: Expression): unknown => evaluate(scope, part);
  switch (expression.kind) {
    case "literal":
      return new Source(expression.text);
    case "reference": {
      const { name, path } = expression;
      return path.reduce((owner, key) => member(scope, owner, key, pathText(name, path)), scope.lookUp(name));
    }
    case "list":
      return expression.items.map(inner);
    case "tuple":
      return new Tuple(expression.items.map(inner));
    case "dict":
      return new Map(expression.entries.map(([key, value]) => [inner(key), inner(value)]));
  }
}

export function valueOfArgument(scope: Scope, { parameter, expression }: Argument): unknown {
  if (expression.kind === "array") {
    const { dtype, shape, bytes } = expression.data;
    return new HostArray(dtype as DType, shape, bytes);
  }
  const word = expression.kind === "literal" ? plainWord(parameter, expression.text) : null;
  const value = word ?? evaluate(scope, expression);
  return parameter.variadic && expression.kind === "reference" && !Array.isArray(value) ? [value] : value;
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
