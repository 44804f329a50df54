// TypeScript's types for the parameters and results of the API table.
import { CLASSES, givesTensorShape } from "./names.js";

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

const oneOf = (words) =>
  words
    .split(" ")
    .map((word) => `"${word}"`)
    .join(" | ");

const SYNCHRONIZATION = oneOf("AUTO NONE ON_WRITE ON_READ");
const AGGREGATION = oneOf("NONE SUM MEAN ONLY_FIRST_REPLICA");
const TENSORS = "Structure<Tensor | Variable>";
const SEEDS = "Structure<TensorLike | null>";
const OPERATIONS = "Tensor | Variable | Operation | IndexedSlices";
const LOSS = "Tensor | (() => Tensor)";

/** Parameters that the table's kinds cannot spell: by name, or by function and name. */
const PARAMETERS = {
  aggregation: AGGREGATION,
  aggregation_method: "number",
  alg: oneOf("philox threefry auto_select"),
  align: oneOf("LEFT_RIGHT RIGHT_LEFT LEFT_LEFT RIGHT_RIGHT"),
  allowed_devices: "readonly string[]",
  bad_indices_policy: oneOf(" DEFAULT ERROR IGNORE"),
  control_inputs: `readonly (${OPERATIONS})[] | null`,
  direction: oneOf("ASCENDING DESCENDING"),
  grad_ys: SEEDS,
  grads_and_vars: "readonly (readonly [TensorLike | IndexedSlices | null, Variable])[]",
  indexing: oneOf("xy ij"),
  initializer: "Initializer | TensorLike",
  mode: oneOf("MIN_COMBINED MIN_FIRST SCALED"),
  name_or_scope: "string | VariableScope | null",
  ord: `number | ${oneOf("euclidean fro")}`,
  output_gradients: SEEDS,
  reuse: 'boolean | "AUTO_REUSE"',
  round_mode: oneOf("HALF_AWAY_FROM_ZERO HALF_TO_EVEN"),
  stop_gradients: TENSORS,
  synchronization: SYNCHRONIZATION,
  unconnected_gradients: oneOf("none zero"),
  unit: oneOf("BYTE UTF8_CHAR"),
  validate_indices: "boolean",
  variable_def: "Record<string, unknown>",
  xs: TENSORS,
  ys: TENSORS,
  "GradientTape.gradient target": TENSORS,
  "GradientTape.watch tensor": TENSORS,
  "Optimizer.compute_gradients loss": LOSS,
  "Optimizer.minimize loss": LOSS,
  "Variable constraint": "((value: Tensor) => Tensor)",
  "Variable initial_value": "TensorLike | (() => TensorLike)",
  "pad mode": oneOf("CONSTANT REFLECT SYMMETRIC"),
};

/** Arguments for distribution, compilers or experiments, which take only their default. */
const REFUSED = new Set(
  "collections config constraint custom_getter layout options partitioner regularizer run_metadata var".split(
    " ",
  ),
);

export const isRefused = (entry, { name }) => REFUSED.has(name) && !PARAMETERS[`${entry.name} ${name}`];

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
  "Variable.synchronization": SYNCHRONIZATION,
  "Variable.aggregation": AGGREGATION,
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
  is_tensor: "x is Tensor | Variable | IndexedSlices",
  gradients: "(Tensor | null)[]",
};

/** Functions whose result has the structure of one argument: its name, and the type of its leaves. */
export const STRUCTURED = {
  "Session.run": ["fetches", `${OPERATIONS} | string`],
  "GradientTape.gradient": ["sources", "Tensor | Variable"],
  "GradientTape.jacobian": ["sources", "Tensor | Variable"],
};

export const TYPE_IMPORTS = `import type { Feeds, Index, Integer, Integers, MapStructure, PartialShapeLike, Structure, TensorLike } from "../types.js";
import type { DType } from "../wire/dtypes.js";
import type { PartialShape } from "../wire/shape.js";`;

const classType = (kind) => (kind.replace("[]", "") in CLASSES ? kind : "unknown");

export function parameterType(entry, parameter) {
  const { name, kind } = parameter;
  if (STRUCTURED[entry.name]?.[0] === name) return "S";
  const type =
    PARAMETERS[`${entry.name} ${name}`] ?? PARAMETERS[name] ?? PARAMETER_TYPES[kind] ?? classType(kind);
  return parameter.default === "None" && !/^unknown$|null$/.test(type) ? `${type} | null` : type;
}

export function resultType(entry) {
  const { name, returns } = entry;
  if (givesTensorShape(entry)) return "TensorShape";
  if (name in STRUCTURED) return "MapStructure<S, Tensor>";
  return RESULTS[name] ?? RESULT_TYPES[returns] ?? classType(returns);
}
