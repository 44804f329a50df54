// A declaration's example is written once, in a small part of Python, and this spells it in JavaScript.
// docs/architecture.md says which part.
import { createRequire } from "node:module";
import { Failure } from "../lib/run.js";
import { camelCase } from "./names.js";

// Set-up loads this module before it has installed the parser.
const parse = (source) => createRequire(import.meta.url)("@lezer/python").parser.parse(source);

/** A line that ends in a comment claims that its expression has the value in the comment. */
const CLAIM = /^( *)(\S.*?) {2}# (.+)$/gm;

const PUNCTUATION = new Set(["(", ")", "[", "]", "{", "}", ",", ":", ".", "with", "as", "lambda", "Comment"]);
const DTYPE = /^tf\.(bool|string|[a-z]*(?:float|int|complex)\d+)$/;
const CLASS = /^(?!tf\.raw_ops).*\.[A-Z]\w*$/;
const SPECIAL_FLOATS = { 'float("nan")': "NaN", 'float("inf")': "Infinity" };

/** The same program, in which each claim is a call of `check(actual, claimed)`. */
export const withChecks = (example) => example.replace(CLAIM, "$1check($2, $3)");

/** The syntax tree as plain objects, without its punctuation. */
function treeOf(source, node = parse(source).topNode) {
  const parts = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!PUNCTUATION.has(child.name)) parts.push(treeOf(source, child));
  }
  const claim = /^ {2}# (.+)/.exec(source.slice(node.to))?.[1];
  return { kind: node.name, text: source.slice(node.from, node.to), parts, claim };
}

const listed = (nodes) => nodes.map(expression).join(", ");

function call({ text, parts: [callee, { parts: given }] }, block) {
  if (text in SPECIAL_FLOATS) return SPECIAL_FLOATS[text];
  const firstKeyword = given.findIndex((_, at) => given[at + 1]?.kind === "AssignOp");
  const keywords = firstKeyword < 0 ? [] : given.slice(firstKeyword);
  const args = given.slice(0, given.length - keywords.length).map(expression);
  const options = keywords.flatMap((key, at) =>
    at % 3 === 0 ? `${camelCase(key.text)}: ${expression(keywords[at + 2])}` : [],
  );
  if (options.length > 0) args.push(`{ ${options.join(", ")} }`);
  if (block) args.push(block);
  // JavaScript cannot call an object, so such classes have a method for it.
  const isObject =
    callee.kind === "CallExpression" || (callee.kind === "VariableName" && callee.text !== "check");
  const head = `${CLASS.test(callee.text) && !callee.text.endsWith(".Assert") ? "new " : ""}${expression(callee)}${isObject ? ".call" : ""}`;
  return `${head}(${args.join(", ")})`;
}

function dictionary({ parts }) {
  const pairs = parts.flatMap((key, at) => (at % 2 === 0 ? [[key, parts[at + 1]]] : []));
  return pairs.every(([key]) => key.kind === "String")
    ? `{ ${pairs.map((pair) => pair.map(expression).join(": ")).join(", ")} }`
    : `new Map([${pairs.map((pair) => `[${listed(pair)}]`).join(", ")}])`;
}

function member({ text, parts: [owner, key] }) {
  if (DTYPE.test(text)) return `"${text.slice("tf.".length)}"`;
  return expression(owner) + (key.kind === "PropertyName" ? `.${camelCase(key.text)}` : key.text);
}

const EXPRESSIONS = {
  ArrayExpression: ({ parts }) => `[${listed(parts)}]`,
  Boolean: ({ text }) => text.toLowerCase(),
  CallExpression: (node) => call(node),
  DictionaryExpression: dictionary,
  LambdaExpression: ({ parts: [names, body] }) => `(${listed(names.parts)}) => ${expression(body)}`,
  MemberExpression: member,
  None: () => "null",
  Number: ({ text }) => text,
  String: ({ text }) => text,
  TupleExpression: ({ parts }) => `[${listed(parts)}]`,
  UnaryExpression: ({ parts: [sign, number] }) => sign.text + expression(number),
  VariableName: ({ text }) => camelCase(text),
};

function expression(node) {
  if (!(node.kind in EXPRESSIONS)) throw new Failure(`an example cannot hold \`${node.text}\``);
  return EXPRESSIONS[node.kind](node);
}

/** What an assignment declares, and its value. */
function assignment({ parts }) {
  const names = parts.slice(0, -2);
  const head = `const ${names.length > 1 ? `[${listed(names)}]` : listed(names)} = `;
  return { head, value: expression(parts.at(-1)) };
}

/** A block becomes a function. The name that it assigns last is its result, and so is known after it. */
function withBlock({ parts }) {
  const [opened, { parts: body }] = [parts[0], parts.at(-1)];
  const name = parts.length > 2 ? expression(parts[1]) : "";
  const result = body.at(-1).kind === "AssignStatement" ? assignment(body.at(-1)) : undefined;
  const lines = body.slice(0, result ? -1 : undefined).flatMap(statement);
  const block =
    lines.length === 0
      ? result.value
      : ["{", ...[...lines, ...(result ? [`return ${result.value};`] : [])].map(indented), "}"].join("\n");
  const head = result?.head ?? "";
  if (/^tf\.GradientTape\(/.test(opened.text))
    return [`const ${name} = ${expression(opened)};`, `${head}${name}.record(() => ${block});`];
  if (/Session\([^()]*\)$/.test(opened.text))
    return [`${head}${expression(opened)}.use((${name}) => ${block});`];
  return [`${head}${call(opened, `(${name}) => ${block}`)};`];
}

const indented = (text) => text.replace(/^/gm, "  ");

function statement(node) {
  if (node.kind === "WithStatement") return withBlock(node);
  if (node.kind === "AssignStatement") {
    const { head, value } = assignment(node);
    return `${head}${value};`;
  }
  const claim = node.claim && ` // ${expression(treeOf(node.claim).parts[0].parts[0])}`;
  return `${expression(node.kind === "ExpressionStatement" ? node.parts[0] : node)};${claim ?? ""}`;
}

export const inJavaScript = (example) => treeOf(example).parts.flatMap(statement).join("\n");
