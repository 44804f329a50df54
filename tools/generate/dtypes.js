// The dtype of a function's result, where its signature can carry it. tests/package/dtypes.test.js tries each rule.
import { lastPart } from "./names.js";

const names = (text) => text.trim().split(/\s+/);

/** The results that always have one dtype, or one of two. */
const FIXED = new Map(
  Object.entries({
    bool: `reduce_all reduce_any math.in_top_k strings.regex_full_match raw_ops.VarIsInitializedOp
      Variable.is_initialized`,
    int32: "compat.v1.to_int32 rank argsort strings.length",
    int64: `compat.v1.to_int64 strings.to_hash_bucket_fast strings.to_hash_bucket_strong random.categorical
      SparseTensor.indices SparseTensor.dense_shape Generator.state Generator.key Generator.skip
      Generator.make_seeds StaticHashTable.size StaticVocabularyTable.size StaticVocabularyTable.lookup
      MutableHashTable.size`,
    "int32 int64": `RaggedTensor.row_splits RaggedTensor.nrows RaggedTensor.value_rowids RaggedTensor.row_starts
      RaggedTensor.row_limits RaggedTensor.bounding_shape RaggedTensor.row_lengths RaggedTensor.nested_row_splits
      RaggedTensor.nested_row_lengths RaggedTensor.nested_value_rowids`,
    float32: "compat.v1.to_float",
    float64: "compat.v1.to_double",
    "complex64 complex128": "complex signal.fft signal.ifft signal.rfft",
    string: `strings.as_string strings.join strings.lower strings.upper strings.substr compat.v1.substr strings.strip
      strings.format strings.reduce_join compat.v1.reduce_join strings.regex_replace io.encode_png`,
  }).flatMap(([dtypes, functions]) => names(functions).map((name) => [name, names(dtypes)])),
);

/** These give the dtype of their first argument, like all that only move its cells. */
const KEEPING = new Set(
  names(`identity stop_gradient zeros_like ones_like ensure_shape boolean_mask gather_nd pad sort concat stack unstack split
    dynamic_partition tensor_scatter_nd_update tensor_scatter_nd_add tensor_scatter_nd_sub tensor_scatter_nd_min
    tensor_scatter_nd_max add_n square negative sign bitwise.invert clip_by_value round floor math.ceil math.conj
    reduce_sum reduce_mean reduce_prod reduce_max reduce_min cumsum math.cumprod math.segment_sum math.segment_prod
    math.segment_max math.segment_min math.unsorted_segment_sum math.unsorted_segment_prod math.unsorted_segment_max
    math.unsorted_segment_min matmul linalg.matvec tensordot linalg.diag linalg.diag_part linalg.trace linalg.set_diag
    linalg.band_part random.shuffle nn.relu`),
);

/** These divide integers into floats. All other arithmetic of two operands gives their dtype. */
const WIDENING = new Set(["divide", "truediv", "math.divide_no_nan"]);

/** The parameter whose plain values give the dtype. */
const FROM_VALUES = { constant: "value", convert_to_tensor: "value", fill: "value", range: "start" };

/** Their weights, and not their `dtype`, decide. */
const WEIGHTED = new Set(["math.bincount"]);

const holdsTensors = ({ is, of }) => (is === "list" ? holdsTensors(of) : is === "object" && of === "Tensor");

/**
 * The parameter that states the result's dtype, and what decides without it: `fixed` dtypes, the `operands` that are
 * tensors, or one parameter's `values`.
 */
export function dtypeRule({ name, family, nature, parameters, result }) {
  if (!(holdsTensors(result) || FIXED.has(name)) || WEIGHTED.has(name)) return {};
  const stated = parameters.find(({ type }) => type.is === "dtype");
  const byDefault = stated?.default?.startsWith("tf.") ? [lastPart(stated.default)] : undefined;
  const isPair = nature === "broadcasts" && !WIDENING.has(name);
  const fixed = family === "Comparisons" ? ["bool"] : (FIXED.get(name) ?? byDefault);
  const kept = isPair
    ? parameters.slice(0, 2)
    : KEEPING.has(name) || nature === "moves"
      ? [parameters[0]]
      : [];
  const operands = name === "where" ? ["x", "y"] : kept.map((parameter) => parameter.name);
  return { stated: stated?.name, ...(fixed ? { fixed } : { operands, values: FROM_VALUES[name] }) };
}

const written = (of) => ({ is: "written", of });

/** Replaces the items of a list and the members of a union. */
function within(type, leaf) {
  if (type.is === "list") return { ...type, of: within(type.of, leaf) };
  return type.is === "union" ? { ...type, of: type.of.map((member) => within(member, leaf)) } : leaf(type);
}

/** A constructor has no type parameters of its own, and so fills in its class's. */
function variableConstructor(entry) {
  const carried = { dtype: written("Carried"), tensor_like: written("TensorLike<Carried>") };
  const retyped = (type) => within(type, (leaf) => carried[leaf.is] ?? leaf);
  return { ...entry, parameters: entry.parameters.map((it) => ({ ...it, type: retyped(it.type) })) };
}

/** The entry with type parameters, through which its result's type carries the dtype. */
export function withDTypes(entry) {
  if (entry.name === "Variable") return variableConstructor(entry);
  const { stated, fixed, operands = [], values } = dtypeRule(entry);
  if (!stated && !fixed && !values && operands.length === 0) return entry;
  const generics = [];
  if (values) generics.push("V extends TensorLike");
  if (operands.length > 0) generics.push("From extends DType = DType");
  const unstated =
    fixed?.map((dtype) => `"${dtype}"`).join(" | ") ??
    (values ? "DTypeOf<V>" : operands.length > 0 ? "From" : "DType");
  if (stated) generics.push(`D extends DType = ${unstated}`);
  const retyped = ({ name, type }) => {
    if (name === stated) return written("D");
    if (name === values) return written("V");
    if (!operands.includes(name)) return type;
    return within(type, (leaf) =>
      ["tensor_like", "indices"].includes(leaf.is) ? written("TensorLike<From>") : leaf,
    );
  };
  const carrying = (type) =>
    ["Tensor", "Variable"].includes(type.of) ? written(`${type.of}<${stated ? "D" : unstated}>`) : type;
  return {
    ...entry,
    generics,
    parameters: entry.parameters.map((parameter) => ({ ...parameter, type: retyped(parameter) })),
    result: within(entry.result, carrying),
  };
}

/** `where` with nothing but a condition gives positions. */
export const positionsForm = (entry) =>
  entry.name === "where"
    ? [{ ...entry, name: "", parameters: entry.parameters.slice(0, 1), result: written('Tensor<"int64">') }]
    : [];
