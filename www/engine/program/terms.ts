// A step's arguments, read once into trees that either language can write.
import { call } from "../../../js/wire/index";
import { plainWord, type Reference, readingOf } from "../arguments";
import type { Parameter } from "../catalog";
import { type Expression, pathText } from "../expression";
import type { Outcome } from "../outcome";
import { changes, isEagerTensor, type Passing, passed, passingTo } from "../passing";
import type { Argument, Planned } from "../plan";
import type { Language } from "../results";
import { inJavaScript, javaScriptLiteral, pythonLiteral, pythonTuple } from "./literals";
import { nameCode, partCode } from "./names";
import { itemsOf, type Literal, parsed } from "./parsed";

/** A leaf's `place` counts the leaves of the whole call. */
export type Leaf =
  | { kind: "value"; place: number; value: Literal }
  | {
      kind: "name";
      place: number;
      value: unknown;
      reference: Reference;
      trail: unknown[];
      passing: Passing;
    };

export type Term = Leaf | { kind: "list" | "tuple"; items: Term[] } | { kind: "dict"; entries: Term[][] };

export interface Field extends Argument {
  /** Nothing for an array from a file, or for an index. */
  term?: Term;
}

export const PLAIN = "plain";
export const BIGINTS = "bigints";
/** How JavaScript writes a leaf's numbers: plainly, as BigInts, or as a constant of the dtype named. */
export type Form = string;

const isList = ({ kind, variadic }: Parameter): boolean => kind === "tensors" || variadic;

export function fieldsOf({ planned, arena }: Outcome): Field[] {
  let place = 0;
  const leaf = (value: Literal): Term => ({ kind: "value", place: place++, value });
  function termOf(expression: Expression, parameter: Parameter): Term {
    const inner = (part: Expression): Term => termOf(part, parameter);
    if (expression.kind === "literal") return leaf(parsed(expression.text));
    if (expression.kind === "dict")
      return { kind: "dict", entries: expression.entries.map((entry) => entry.map(inner)) };
    if (expression.kind !== "reference") return { kind: expression.kind, items: expression.items.map(inner) };
    const trail = readingOf(arena)?.trails.get(pathText(expression.name, expression.path)) ?? [];
    const passing = passingTo(parameter, readingOf(arena)?.eager ?? true);
    return {
      kind: "name",
      place: place++,
      value: passed(trail[expression.path.length], passing),
      reference: expression,
      trail,
      passing,
    };
  }
  return planned.args.map(({ parameter, expression }): Field => {
    if (expression.kind === "array" || parameter.kind === "index") return { parameter, expression };
    if (expression.kind !== "literal") return { parameter, expression, term: termOf(expression, parameter) };
    const value = plainWord(parameter, expression.text) ?? parsed(expression.text);
    // Each item of a list of tensors is converted by itself.
    const items = isList(parameter) ? itemsOf(value)?.map(leaf) : undefined;
    return {
      parameter,
      expression,
      term: items ? { kind: Array.isArray(value) ? "list" : "tuple", items } : leaf(value),
    };
  });
}

export function leavesIn(term: Term | undefined): Leaf[] {
  if (!term) return [];
  if (term.kind === "value" || term.kind === "name") return [term];
  return (term.kind === "dict" ? term.entries.flat() : term.items).flatMap(leavesIn);
}

/** The code of a value that `maker` made, with what `passed` does to it. */
function passedCode(
  maker: Planned | undefined,
  code: string,
  value: unknown,
  passing: Passing,
  language: Language,
): string {
  if (!changes(value, passing)) return code;
  if (isEagerTensor(value)) {
    const dtype = call("Tensor.dtype", value) as string;
    const isLostInNumPy = language === "Python" && /^(q|bfloat|string)/.test(dtype);
    return `tf.constant(${code}${isLostInNumPy ? `, tf.${dtype}` : ""})`;
  }
  const parts = Object.entries(value as object).map(([key, part]) => {
    const reached = code + partCode(maker, value, Array.isArray(value) ? Number(key) : key, language);
    return passedCode(maker, reached, part, passing, language);
  });
  return `[${parts.join(", ")}]`;
}

function leafCode({ planned }: Outcome, leaf: Leaf, language: Language, form: Form): string {
  if (leaf.kind === "value")
    return language === "Python"
      ? pythonLiteral(leaf.value)
      : javaScriptLiteral(inJavaScript(leaf.value, form === BIGINTS));
  const { name, path } = leaf.reference;
  const maker = planned.inputs.get(name);
  const parts = path.map((key, at) => partCode(maker, leaf.trail[at], key, language));
  const code = nameCode(name, language) + parts.join("");
  // A dtype leaves the core as its name.
  const isDtype = typeof leaf.value === "string" && (path.at(-1) ?? maker?.entry.returns) === "dtype";
  if (isDtype && language === "Python") return `${code}.name`;
  return passedCode(maker, code, leaf.trail[path.length], leaf.passing, language);
}

/** `forms` is for JavaScript, by each leaf's place. */
export function termCode(outcome: Outcome, term: Term, language: Language, forms: Form[] = []): string {
  const python = language === "Python";
  const inner = (part: Term): string => termCode(outcome, part, language, forms);
  if (term.kind === "value" || term.kind === "name") {
    const form = forms[term.place] ?? PLAIN;
    const code = leafCode(outcome, term, language, form);
    if (form === PLAIN || form === BIGINTS) return code;
    return `tf.constant(${code}, { dtype: "${form}" })`;
  }
  if (term.kind === "dict") {
    const entries = term.entries.map((entry) => entry.map(inner));
    return python
      ? `{${entries.map((entry) => entry.join(": ")).join(", ")}}`
      : `new Map([${entries.map((entry) => `[${entry.join(", ")}]`).join(", ")}])`;
  }
  const items = term.items.map(inner);
  return python && term.kind === "tuple" ? pythonTuple(items) : `[${items.join(", ")}]`;
}
