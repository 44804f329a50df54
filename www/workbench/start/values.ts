// The texts that a new step's fields start with.
import { type PartialShape, shapeText } from "../../common/words";
import type { Step } from "../../document/format";
import { actionOf, isFed } from "../../engine/catalog";
import type { Output } from "../../engine/results";
import { isFull, knownProduct, shapesThatFit } from "../../errors/explain";

const MOST_SAMPLE_VALUES = 120;

type Starter = (input: Output | undefined) => { name?: string; args?: Record<string, string> };

/** Counts up from 1 in this shape, taking 2 for an unknown size. Null when that would be too long to read. */
export function sampleValues(shape: PartialShape = [2], dtype = "float32"): string | null {
  const sizes = (shape ?? [2]).map((size) => size ?? 2);
  if (knownProduct(sizes) > MOST_SAMPLE_VALUES || sizes.some((size) => size > MOST_SAMPLE_VALUES))
    return null;
  let count = 0;
  const cell = (): string =>
    dtype === "bool" ? ["True", "False"][count++ % 2] : dtype === "string" ? `"${++count}"` : `${++count}`;
  const nest = (axis: number): string =>
    axis === sizes.length
      ? cell()
      : `[${Array.from({ length: sizes[axis] }, () => nest(axis + 1)).join(", ")}]`;
  return nest(0);
}

function otherShape(shape?: PartialShape): string {
  if (!shape || !isFull(shape)) return "[-1]";
  return shapeText(
    shapesThatFit(knownProduct(shape), null).findLast(
      (it) => it.length > 1 && String(it) !== String(shape),
    ) ?? [-1],
  );
}

const withValue: Starter = (input) => {
  const value = sampleValues(input?.shape, input?.dtype) ?? input?.name ?? "";
  return { name: "", args: { value, delta: value } };
};
const ownShape: Starter = (input) => ({ args: { shape: shapeText(input?.shape ?? null) } });
/** Changes the first cell. */
const scattering: Starter = (input) => ({
  args: {
    indices: `[[${input?.shape?.map(() => 0).join(", ")}]]`,
    updates: sampleValues([1], input?.dtype) ?? "",
  },
});
const random =
  (args: Record<string, string>): Starter =>
  () => ({ name: "noise", args: { shape: "[3, 4]", ...args, seed: "" } });
const filled: Starter = () => ({ args: { shape: "[2, 3]", dtype: "" } });
const reduction: Starter = () => ({ args: { axis: "" } });

/** By the last part of the function's name. An empty text puts an optional field in sight. */
const STARTERS: Record<string, Starter | undefined> = {
  constant: () => ({ name: "c", args: { value: "[[1, 2, 3], [4, 5, 6]]", dtype: "" } }),
  Variable: () => ({ name: "v", args: { initial_value: "[1.0, 2.0, 3.0]", dtype: "", trainable: "" } }),
  placeholder: () => ({ name: "p", args: { dtype: "float32", shape: "[3, 4]" } }),
  zeros: filled,
  ones: filled,
  fill: () => ({ name: "filled", args: { dims: "[2, 3]", value: "7" } }),
  range: () => ({ name: "numbers", args: { start: "0", limit: "12", delta: "" } }),
  linspace: () => ({ args: { start: "0.0", stop: "1.0", num: "5" } }),
  eye: () => ({ args: { num_rows: "3" } }),
  normal: random({ mean: "0", stddev: "1" }),
  truncated_normal: random({ mean: "0", stddev: "1" }),
  uniform: random({ minval: "0", maxval: "1" }),
  set_seed: () => ({ args: { seed: "42" } }),
  cast: (input) => ({
    name: "converted",
    args: { dtype: input?.dtype?.includes("float") ? "int32" : "float32" },
  }),
  reshape: (input) => ({ name: "reshaped", args: { shape: otherShape(input?.shape) } }),
  set_shape: ownShape,
  ensure_shape: ownShape,
  placeholder_with_default: ownShape,
  transpose: () => ({ name: "transposed", args: { perm: "" } }),
  broadcast_to: (input) => ({
    args: { shape: shapeText([2, ...(input?.shape ?? []).map((size) => size ?? 1)]) },
  }),
  matmul: () => ({ name: "product", args: { transpose_b: "True" } }),
  reduce_sum: reduction,
  reduce_mean: reduction,
  reduce_max: reduction,
  reduce_min: reduction,
  assign: withValue,
  assign_add: withValue,
  assign_sub: withValue,
  VarHandleOp: () => ({
    name: "handle",
    args: { dtype: "float32", shape: "[2]", container: "", shared_name: "weights" },
  }),
  AssignVariableOp: () => ({ name: "", args: { value: "[1.0, 2.0]" } }),
  AssignAddVariableOp: () => ({ name: "", args: { value: "[1.0, 1.0]" } }),
  AssignSubVariableOp: () => ({ name: "", args: { value: "[1.0, 1.0]" } }),
  get_variable: () => ({ name: "weights", args: { name: "weights", shape: "[2, 3]" } }),
  ReadVariableOp: () => ({ name: "value", args: { dtype: "float32" } }),
  GradientTape: () => ({ name: "tape", args: { persistent: "" } }),
  Generator: () => ({ args: { state: "[1, 0, 0]", alg: "philox" } }),
  string_to_number: () => ({ args: { string_tensor: '["1.5", "2"]' } }),
  index: () => ({ name: "part", args: { at: "0" } }),
};

export const starterFor = (op: string): Starter | undefined =>
  /scatter_nd_/.test(op) ? scattering : STARTERS[actionOf(op)];

/** Where a parameter's kind says too little. The first pattern that matches `function(parameter)` counts. */
export const BY_PLACE: [RegExp, string][] = [
  [/slice\(begin/, "[0, 0]"],
  [/slice\((size|end)/, "[1, 2]"],
  [/^scatter_nd\(indices/, "[[0, 1]]"],
  [/^scatter_nd\(updates/, "[9.0]"],
  [/\(alg\)/, "philox"],
  [/\(state\)/, "[1, 0, 0]"],
  [/\(counter\)/, "[0, 0]"],
  [/\((key|delta)\)/, "1"],
  [/\(counts/, "10.0"],
  [/\(probs/, "0.5"],
  [/IndexedSlices\(values/, "[[1.0, 2.0]]"],
  [/\(learning_rate/, "0.1"],
  [/\(multiples/, "[2, 1]"],
  [/\(paddings/, "[[1, 1], [0, 2]]"],
  [/reverse\(axis/, "[0]"],
  [/\(num_or_size_splits/, "2"],
  [/\((axes|shift|repeats|num_lower|num_upper)/, "1"],
  [/\(depth/, "3"],
  [/\(control_inputs/, "[]"],
  [/\(name_or_scope/, '"layer"'],
  [/stateless.*\(seed/, "[1, 2]"],
  [/\(equation/, "ij->ji"],
  [/\(device_name/, "/CPU:0"],
  [/\((min_range|clip_value_min)/, "0.0"],
  [/\((max_range|clip_value_max|clip_norm)/, "6.0"],
  [/quantize\(T/, "quint8"],
  [/unique\(x/, "[1, 2, 2, 3]"],
  [/to_number\(input/, '["1.5", "2"]'],
  [/^strings\.(length|lower|upper|join)\(/, '["Tensor", "Flow"]'],
  [/(logical_\w+|reduce_all|reduce_any)\(/, "[True, False]"],
];

export const BY_KIND: Record<string, string | undefined> = {
  shape: "[2, 3]",
  partial_shape: "[None, 3]",
  indices: "[0]",
  int: "0",
  ints: "0",
  float: "1.0",
  bool: "False",
  dtype: "float32",
  text: "name",
};

export function feedsOf(steps: Step[]): string {
  const fed = steps.filter(isFed);
  return fed.length ? `{${fed.map((step) => `${step.name}: ${step.feed}`).join(", ")}}` : "";
}
