// TypeScript signatures and doc comments for the entries of the API table.
import { CLASSES, camelCase, givesTensorShape, ownParameters } from "./names.js";

const PARAMETER_TYPES = {
  tensor: "TensorLike",
  tensors: "readonly TensorLike[]",
  indices: "TensorLike",
  shape: "Integers",
  partial_shape: "PartialShapeLike",
  int: "Integer",
  ints: "Integers",
  float: "number | Tensor",
  bool: "boolean",
  text: "string",
  dtype: "DType",
  index: "Index",
  feeds: "Feeds",
};

const RESULT_TYPES = {
  tensor: "Tensor",
  tensors: "Tensor[]",
  indices: "Tensor",
  shape: "number[]",
  partial_shape: "PartialShape",
  int: "number",
  ints: "number[]",
  float: "number",
  bool: "boolean",
  text: "string",
  dtype: "DType",
  none: "void",
};

/** Results that the table's kinds cannot spell. */
const RESULTS = {
  "Tensor.shape": "number[]",
  "Variable.shape": "number[]",
  "Variable.synchronization": "string",
  "Variable.aggregation": "string",
  "Variable.to_proto": "Record<string, unknown>",
  "Initializer.get_config": "Record<string, unknown>",
  "VariableScope.reuse": 'boolean | "AUTO_REUSE"',
  "TensorShape.rank": "number | null",
  "TensorShape.num_elements": "number | null",
  "TensorShape.as_list": "(number | null)[]",
  "Graph.get_collection": "unknown[]",
  "Optimizer.compute_gradients": "[Tensor | null, Variable][]",
  "config.list_physical_devices": "{ name: string; deviceType: string }[]",
  "math.top_k": "{ values: Tensor; indices: Tensor }",
  unique: "{ y: Tensor; idx: Tensor }",
  "quantization.quantize": "{ output: Tensor; outputMin: Tensor; outputMax: Tensor }",
  gradients: "(Tensor | null)[]",
};

/** Functions whose result has the structure of one argument: its name, and the type of its leaves. */
const STRUCTURED = {
  "Session.run": ["fetches", "Tensor | Variable | Operation | IndexedSlices | string"],
  "GradientTape.gradient": ["sources", "Tensor | Variable"],
  "GradientTape.jacobian": ["sources", "Tensor | Variable"],
};

const RESERVED = new Set(["default", "function", "in", "new", "options", "var", "with"]);

export const TYPE_IMPORTS = `import type { Feeds, Index, Integer, Integers, Like, PartialShapeLike, Structure, TensorLike } from "../types.js";
import type { DType } from "../wire/dtypes.js";
import type { PartialShape } from "../wire/errors.js";`;

const classType = (kind) => (kind.replace("[]", "") in CLASSES ? kind : "unknown");

function parameterType(entry, parameter) {
  if (STRUCTURED[entry.name]?.[0] === parameter.name) return "S";
  if (entry.name === "Variable" && parameter.name === "initial_value")
    return "TensorLike | (() => TensorLike)";
  if (entry.name === "Variable" && parameter.name === "constraint")
    return "((value: Tensor) => Tensor) | null";
  const type = PARAMETER_TYPES[parameter.kind] ?? classType(parameter.kind);
  return parameter.default === "None" && type !== "unknown" ? `${type} | null` : type;
}

export function resultType(entry) {
  const { name, returns } = entry;
  if (givesTensorShape(entry)) return "TensorShape";
  if (name in STRUCTURED) return "Like<S, Tensor>";
  return RESULTS[name] ?? RESULT_TYPES[returns] ?? classType(returns);
}

const identifier = ({ name }) => (RESERVED.has(name) ? `${name}Value` : camelCase(name));

export const javaScriptDefault = (source) =>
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
  const optional = parameters.filter((parameter) => parameter.default !== null && !parameter.variadic);
  const positional = parameters.filter((parameter) => !parameter.keyword_only && !parameter.variadic);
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
