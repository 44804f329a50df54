// TypeScript signatures and doc comments for the entries of the API table.
import { positionsForm, withDTypes } from "./dtypes.js";
import { inJavaScript } from "./examples.js";
import { camelCase, ownParameters } from "./names.js";
import { raggedForms } from "./ragged.js";
import { sparseForms } from "./sparse.js";
import { parameterType, resultType, spelled } from "./types.js";

const RESERVED = new Set(["default", "function", "in", "new", "options", "var", "with"]);

const isRefused = ({ type }) => type.is === "refused";

const identifier = ({ name }) => (RESERVED.has(name) ? `${name}Value` : camelCase(name));

const javaScriptDefault = (source) =>
  ({ None: "null", True: "true", False: "false" })[source] ??
  source.replace(/^tf\.(\w+\d+|bool|string)$/, '"$1"').replaceAll("'", '"');

function optionsType(parameters) {
  const fields = parameters.map((parameter) => {
    const shown =
      parameter.default === "None" ? "" : `/** Default: \`${javaScriptDefault(parameter.default)}\` */ `;
    return `${shown}${camelCase(parameter.name)}?: ${parameterType(parameter)} | undefined`;
  });
  return `{ ${fields.join("; ")} }`;
}

/** The ways to call an entry, each as a list of parameters. The options may follow any optional argument. */
function parameterLists(entry) {
  const parameters = ownParameters(entry);
  const declare = (parameter) =>
    `${entry.isChained && parameter === parameters[0] ? "this" : identifier(parameter)}: ${parameterType(parameter)}`;
  const optional = parameters.filter((it) => it.default !== null && !it.variadic && !isRefused(it));
  const firstRefused = parameters.findIndex((parameter) => isRefused(parameter));
  const positional = parameters
    .slice(0, firstRefused < 0 ? undefined : firstRefused)
    .filter((parameter) => !parameter.keyword_only && !parameter.variadic);
  const rest = parameters.find((parameter) => parameter.variadic);
  if (rest) {
    const item = rest.kind === "tensors" ? "TensorLike" : "unknown";
    const start = positional.map(declare);
    const withOptions = `...${identifier(rest)}: [...${item}[], ${optionsType(optional)}]`;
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
    if (left.length > 0) lists.push([...declared, `options${mark}: ${optionsType(left)}`]);
  }
  return lists;
}

const typeParameters = ({ generics = [] }) => (generics.length > 0 ? `<${generics.join(", ")}>` : "");

/** An entry's parameters, with their types and defaults, and its result. */
export function summaryOfTypes(declared) {
  const entry = withDTypes(declared);
  if (entry.form === "property") return `: ${resultType(entry)}`;
  const shown = ownParameters(entry).map((parameter) => {
    if (isRefused(parameter)) return "_";
    const mark = parameter.variadic ? "..." : parameter.keyword_only ? "named " : "";
    const value =
      parameter.default === null || parameter.variadic ? "" : ` = ${javaScriptDefault(parameter.default)}`;
    return `${mark}${camelCase(parameter.name)}: ${parameterType(parameter)}${value}`;
  });
  return `${typeParameters(entry)}(${shown.join(", ")}${entry.returns === "Scope" ? ") with a block" : `): ${resultType(entry)}`}`;
}

export function docComment({ summary, example }) {
  if (!example) return `/** ${summary.replaceAll("*/", "* /")} */`;
  const lines = [summary, "@example", ...inJavaScript(example).split("\n")];
  return ["/**", ...lines.map((line) => ` * ${line.replaceAll("*/", "* /")}`), " */"].join("\n");
}

/** An entry's overloads, each with its doc comment. `head` stands before the parameters. */
export function overloads(entry, head = "") {
  const typed = entry.isFurther ? entry : withDTypes(entry);
  const declare = (list) => {
    if (head === "constructor") return `constructor(${list.join(", ")})`;
    if (entry.returns === "Scope") {
      const value = entry.result.of.is === "none" ? "" : `scope: ${spelled(entry.result.of, false)}`;
      return `${head}<T>(${[...list, `body: (${value}) => T`].join(", ")}): T`;
    }
    const mirrored = entry.parameters.find(({ type }) => type.is === "mirrored");
    const generic = mirrored
      ? `<const S extends StructureLike<S, ${spelled(mirrored.type.of, true)}>>`
      : typeParameters(typed);
    return `${head}${generic}(${list.join(", ")}): ${resultType(typed)}`;
  };
  const comment = docComment(entry);
  const declared = [
    ...(entry.isFurther ? [] : positionsForm(entry)).map((form) =>
      overloads({ ...form, ragged: null, sparse: null }, head),
    ),
    ...parameterLists(typed).map((list) => `${comment}\n${declare(list)};`),
  ];
  const sparse = sparseForms(entry).map((form) => overloads({ ...form, isFurther: true }, head));
  // A result that may be of either kind is the last resort.
  if (entry.result.is === "union" && sparse.length > 0) return [...sparse, ...declared].join("\n");
  const further = [
    ...raggedForms(entry).map((form) => overloads({ ...form, sparse: null, isFurther: true }, head)),
    ...sparse,
  ];
  // TypeScript tries the first overloads for an `any`, and infers from the last where a function is passed on.
  return [...declared, ...further, ...(further.length > 0 ? declared.slice(-1) : [])].join("\n");
}
