// TypeScript signatures and doc comments for the entries of the API table.
import { camelCase, ownParameters } from "./names.js";
import { isRefused, parameterType, resultType, STRUCTURED } from "./types.js";

const RESERVED = new Set(["default", "function", "in", "new", "options", "var", "with"]);

const identifier = ({ name }) => (RESERVED.has(name) ? `${name}Value` : camelCase(name));

const javaScriptDefault = (source) =>
  ({ None: "null", True: "true", False: "false" })[source] ??
  source.replace(/^tf\.(\w+\d+|bool|string)$/, '"$1"').replaceAll("'", '"');

function optionsType(entry, parameters) {
  const fields = parameters.map((parameter) => {
    const shown =
      parameter.default === "None" ? "" : `/** Default: \`${javaScriptDefault(parameter.default)}\` */ `;
    return `${shown}${camelCase(parameter.name)}?: ${parameterType(entry, parameter)} | undefined`;
  });
  return `{ ${fields.join("; ")} }`;
}

/** The ways to call an entry, each as a list of parameters. The options may follow any optional argument. */
function parameterLists(entry) {
  const parameters = ownParameters(entry);
  const declare = (parameter) => `${identifier(parameter)}: ${parameterType(entry, parameter)}`;
  const optional = parameters.filter((it) => it.default !== null && !it.variadic && !isRefused(entry, it));
  const firstRefused = parameters.findIndex((parameter) => isRefused(entry, parameter));
  const positional = parameters
    .slice(0, firstRefused < 0 ? undefined : firstRefused)
    .filter((parameter) => !parameter.keyword_only && !parameter.variadic);
  const rest = parameters.find((parameter) => parameter.variadic);
  if (rest) {
    const item = rest.kind === "tensors" ? "TensorLike" : "unknown";
    const start = positional.map(declare);
    const withOptions = `...${identifier(rest)}: [...${item}[], ${optionsType(entry, optional)}]`;
    return [
      [...start, `...${identifier(rest)}: ${item}[]`],
      ...(optional.length ? [[...start, withOptions]] : []),
    ];
  }
  const lists = [];
  const required = positional.findLastIndex((parameter) => parameter.default === null) + 1;
  for (let count = required; count <= positional.length; count++) {
    const given = positional.slice(0, count);
    const left = optional.filter((parameter) => !given.includes(parameter));
    const declared = given.map(
      (parameter) => declare(parameter) + (parameter.default === null ? "" : " | undefined"),
    );
    const mark = entry.returns === "Scope" ? "" : "?";
    if (left.length === 0 || entry.returns === "Scope") lists.push(declared);
    if (left.length > 0) lists.push([...declared, `options${mark}: ${optionsType(entry, left)}`]);
  }
  return lists;
}

/** An entry's parameters, with their types and defaults, and its result. */
export function summaryOfTypes(entry) {
  if (entry.form === "property") return `: ${resultType(entry)}`;
  const shown = ownParameters(entry).map((parameter) => {
    if (isRefused(entry, parameter)) return "_";
    const mark = parameter.variadic ? "..." : parameter.keyword_only ? "named " : "";
    const value =
      parameter.default === null || parameter.variadic ? "" : ` = ${javaScriptDefault(parameter.default)}`;
    return `${mark}${camelCase(parameter.name)}: ${parameterType(entry, parameter)}${value}`;
  });
  return `(${shown.join(", ")}${entry.returns === "Scope" ? ") with a block" : `): ${resultType(entry)}`}`;
}

export const docComment = (entry) => `/** ${entry.summary.replaceAll("*/", "* /")} */`;

/** An entry's overloads, each with its doc comment. `head` stands before the parameters. */
export function overloads(entry, head = "") {
  const declare = (list) => {
    if (head === "constructor") return `constructor(${list.join(", ")})`;
    if (entry.returns === "Scope") {
      const value = entry.name.endsWith("variable_scope") ? "scope: VariableScope" : "";
      return `${head}<T>(${[...list, `body: (${value}) => T`].join(", ")}): T`;
    }
    const generic =
      entry.name in STRUCTURED ? `<const S extends Structure<${STRUCTURED[entry.name][1]}>>` : "";
    return `${head}${generic}(${list.join(", ")}): ${resultType(entry)}`;
  };
  return parameterLists(entry)
    .map((list) => `${docComment(entry)}\n${declare(list)};`)
    .join("\n");
}
