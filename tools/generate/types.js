// TypeScript's spelling of the API table's types.
import { camelCase } from "./names.js";

const AS_PARAMETER = {
  int: "Integer",
  ints: "Integers",
  float: "number | Tensor",
  shape: "Integers",
  partial_shape: "PartialShapeLike",
};

const AS_RESULT = {
  int: "number",
  ints: "number[]",
  float: "number",
  shape: "number[]",
  partial_shape: "PartialShape",
};

const EITHER_WAY = {
  any: "unknown",
  none: "null",
  bool: "boolean",
  number: "number",
  text: "string",
  dtype: "DType",
  tensor_like: "TensorLike",
  indices: "TensorLike",
  index: "Index",
  feeds: "Feeds",
  dict: "Record<string, unknown>",
};

export const TYPE_IMPORTS = `import type { DTypeOf } from "../dtyped.js";
import type { Feeds, Fetched, Index, Integer, Integers, MapStructure, PartialShapeLike, Structure, StructureLike, TensorLike } from "../types.js";
import type { DType } from "../wire/dtypes.js";
import type { PartialShape } from "../wire/shape.js";`;

/** A parameter takes more forms than a result has, and promises not to change an array. */
export function spelled({ is, of }, isParameter) {
  const inner = (type) => spelled(type, isParameter);
  const grouped = (type) =>
    / \||^readonly/.test(inner(type)) && type.is !== "tuple" ? `(${inner(type)})` : inner(type);
  const readonly = isParameter ? "readonly " : "";
  switch (is) {
    case "object":
    case "written":
      return of;
    case "choice":
      return of.map((word) => JSON.stringify(word)).join(" | ");
    case "list":
      return `${readonly}${of.is === "tuple" && isParameter ? `(${inner(of)})` : grouped(of)}[]`;
    case "tuple":
      return `${readonly}[${of.map(inner).join(", ")}]`;
    case "record":
      return `{ ${of.map(([name, type]) => `${camelCase(name)}: ${inner(type)}`).join("; ")} }`;
    case "nest":
      return `Structure<${inner(of)}>`;
    case "mirrored":
      return isParameter ? "S" : `MapStructure<S, ${inner(of)}>`;
    case "union":
      return of.map(inner).join(" | ");
    case "callable": {
      const parameters = of[0].map((type, at) => `value${at || ""}: ${spelled(type, !isParameter)}`);
      return `((${parameters.join(", ")}) => ${inner(of[1])})`;
    }
    default:
      return (isParameter ? AS_PARAMETER : AS_RESULT)[is] ?? EITHER_WAY[is];
  }
}

export function parameterType({ type, default: fallback, takes_none }) {
  const text = spelled(type, true);
  const isNullable = fallback === "None" || (fallback === null && takes_none);
  return isNullable && !/^unknown$|null$/.test(text) ? `${text} | null` : text;
}

export function resultType({ name, result, parameters }) {
  if (name?.endsWith("Session.run")) return "Fetched<S>";
  if (result.is === "none") return "void";
  if (result.is === "test") return `${camelCase(parameters[0].name)} is ${spelled(result.of, false)}`;
  return spelled(result, false);
}
