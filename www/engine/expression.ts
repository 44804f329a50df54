// Finds the names of other steps in what was typed. Everything around them is for the core to read.

export type Expression =
  | { kind: "literal"; text: string }
  | { kind: "reference"; name: string; path: (string | number)[] }
  | { kind: "list" | "tuple"; items: Expression[] }
  | { kind: "dict"; entries: [Expression, Expression][] };

/** A string may be left open, or each escaped quote in it would start the search anew. */
const QUOTED = String.raw`[bB]?(?:"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?)`;
/** Strings are matched so as to be passed over. A word inside a number or after a dot is no name. */
const WORDS = new RegExp(String.raw`${QUOTED}|(?<![\w.])[A-Za-z_]\w*`, "g");
const PUNCTUATION = new RegExp(String.raw`${QUOTED}|[()[\]{},:]`, "g");
const REFERENCE = /^([A-Za-z_]\w*)((?:\.[A-Za-z]\w*|\[-?\d+\]){0,16})$/;
const MAX_NESTING = 8;

const RESERVED = new Set(
  `tf np sess print error float complex type base64 atob console String Map Uint8Array Exception ValueError
  None True False nan inf NaN Infinity undefined null true false newaxis
  and as assert async await break class continue def del elif else except finally for from global if import in is
  lambda nonlocal not or pass raise return try while with yield arguments case catch const debugger default delete
  do enum eval export extends function implements instanceof interface let new package private protected public
  static super switch this throw typeof var void`.split(/\s+/),
);

/** Whether both Python and JavaScript take this as the name of a variable. */
export const isFreeName = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name) && !RESERVED.has(name);

/**
 * The wanted name, with a number after it if a program cannot have it, a step has it, or a field still asks for it.
 * Such a field would silently begin to use the new step.
 */
export function freeName(wanted: string, steps: { name?: string; args?: Record<string, string> }[]): string {
  const taken = new Set(steps.map(({ name }) => name));
  const texts = steps.flatMap(({ args }) => Object.values(args ?? {}));
  const isFree = (name: string): boolean =>
    isFreeName(name) && !taken.has(name) && !texts.some((text) => refersTo(text, name));
  // No number would make a name of what is not a word.
  const stem = wanted.replace(/\W/g, "_").replace(/^(?=\d)/, "_");
  let name = stem;
  for (let number = 2; !isFree(name); number++) name = `${stem}_${number}`;
  return name;
}

/** Where the text uses a step of this name. The same word elsewhere, as in `2 x 3` or a table's header, is no use of it. */
function usesOf(text: string, name: string): Set<number> {
  if (!isFreeName(name) || !text.includes(name)) return new Set();
  // Each occurrence is spelt as its own position, so that the parser says which of them it takes for names.
  const marked = text.replace(WORDS, (word, at) => (word === name ? `_${at}` : word.replace(/^_/, "u")));
  const leaves = leavesOf(parseExpression(marked, (word) => word.startsWith("_")));
  return new Set(leaves.flatMap((leaf) => (leaf.kind === "reference" ? Number(leaf.name.slice(1)) : [])));
}

export const refersTo = (text: string, name: string): boolean => usesOf(text, name).size > 0;

export function renamed(text: string, from: string, to: string): string {
  const uses = usesOf(text, from);
  return text.replace(WORDS, (word, at) => (uses.has(at) ? to : word));
}

/** Splits at a separator that lies outside all brackets and strings. Null when the brackets do not pair. */
function split(text: string, separator: "," | ":"): string[] | null {
  const parts = [];
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(PUNCTUATION)) {
    if ("([{".includes(mark)) depth++;
    else if (")]}".includes(mark) && --depth < 0) return null;
    else if (mark === separator && depth === 0) {
      parts.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return depth === 0 ? [...parts, text.slice(start)] : null;
}

/** A text that uses no step is the core's to read whole, whatever the steps happen to be called. */
export function parseExpression(typed: string, isName: (word: string) => boolean, depth = 0): Expression {
  const expression = parseStructure(typed, isName, depth);
  const usesStep = leavesOf(expression).some(({ kind }) => kind === "reference");
  return usesStep ? expression : { kind: "literal", text: typed };
}

function parseStructure(typed: string, isName: (word: string) => boolean, depth: number): Expression {
  const text = typed.trim();
  const literal = { kind: "literal", text: typed } as const;
  if (depth > MAX_NESTING || !text.match(WORDS)?.some(isName)) return literal;

  const [, name, path] = text.match(REFERENCE) ?? [];
  if (name && isName(name)) {
    const parts = path.match(/-?\w+/g) ?? [];
    return { kind: "reference", name, path: parts.map((part) => (/^-?\d/.test(part) ? Number(part) : part)) };
  }

  const enclosed = /^(\(.*\)|\[.*\]|\{.*\})$/s.test(text) && split(text.slice(1, -1), ",");
  const pieces = enclosed || split(text, ",");
  const parts = pieces?.at(-1)?.trim() ? pieces : pieces?.slice(0, -1);
  if (!parts?.every((part) => part.trim())) return literal;
  const inner = (part: string): Expression => parseExpression(part, isName, depth + 1);
  const pairs = parts.map((part) => split(part, ":") ?? []);
  if (pairs.every((pair) => pair.length === 2)) {
    return { kind: "dict", entries: pairs.map(([key, value]) => [inner(key), inner(value)]) };
  }
  if (!enclosed && parts.length === 1) return literal;
  // As in Python, only a comma makes a tuple.
  if (text[0] === "(" && pieces?.length === 1) return inner(parts[0]);
  return { kind: enclosed && text[0] === "(" ? "tuple" : "list", items: parts.map(inner) };
}

export function leavesOf(expression: Expression): Extract<Expression, { kind: "literal" | "reference" }>[] {
  if (expression.kind === "literal" || expression.kind === "reference") return [expression];
  return (expression.kind === "dict" ? expression.entries.flat() : expression.items).flatMap(leavesOf);
}

export const pathText = (name: string, path: (string | number)[]): string =>
  name + path.map((part) => (typeof part === "number" ? `[${part}]` : `.${part}`)).join("");
