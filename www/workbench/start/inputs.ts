// Finds a new step's inputs among the steps before it, and adds steps for those that are lacking.
import type { Step, StoredStep } from "../../document/format";
import { freeName } from "../../engine/expression";
import type { Output } from "../../engine/results";
import { DIFFERENTIATES } from "./derivative";
import type { Surroundings } from "./surroundings";
import { sampleValues } from "./values";

const MATRIX = "[[1.0, 2.0], [3.0, 5.0]]";

const GREY = "[[[0], [64], [128]], [[255], [192], [128]], [[32], [96], [224]]]";
const COLOURS = "[[[255, 0, 0], [0, 255, 0], [0, 0, 255]], [[255, 255, 0], [0, 255, 255], [255, 0, 255]]]";

const isImage = ({ shape, dtype }: Output): boolean =>
  [3, 4].includes(shape?.length ?? 0) &&
  !!shape?.slice(-3).every(Boolean) &&
  /^(uint8|float32)$/.test(`${dtype}`);
/** One that a window of 2 × 2 fits, with few enough channels for its filter to be typed out. */
const isBatchOfImages = ({ shape, dtype }: Output): boolean =>
  dtype === "float32" &&
  shape?.length === 4 &&
  [1, 2].every((axis) => Number(shape[axis]) >= 2) &&
  Number(shape[3] || Infinity) <= 30;
const isSquare = ({ shape }: Output): boolean => shape?.length === 2 && shape[0] === shape[1];
const isMatrix = ({ shape }: Output): boolean => (shape?.length ?? 0) >= 2;
const hasCells = ({ shape }: Output): boolean => !!shape?.length && shape.every(Boolean);

/** What a function asks of its tensors, beyond being tensors. */
const DEMANDS: [RegExp, (output: Output) => boolean][] = [
  [/linalg\.(det|slogdet|inv|\w*solve)|tensordot/, isSquare],
  [
    /^linalg\.(svd|qr|pinv|matrix_rank)$/,
    (output) => isMatrix(output) && /^float(32|64)$/.test(`${output.dtype}`),
  ],
  [/^linalg\.(trace|diag_part|band_part|matrix_transpose|adjoint)$/, isMatrix],
  [/^matmul$/, (output) => isMatrix(output) && /float|complex|^int(32|64)$/.test(`${output.dtype}`)],
  [/^nn\.\w*(dropout|softmax)$/, (output) => hasCells(output) && /float/.test(`${output.dtype}`)],
  [/scatter|sparse_read|gather/, hasCells],
  [/^io\.decode_(image|png|jpeg|gif)/, ({ dtype, shape }) => dtype === "string" && shape?.length === 0],
  [
    /encode_png/,
    (output) => isImage(output) && output.dtype === "uint8" && Number(output.shape?.at(-1)) <= 4,
  ],
  [/rgb_to_grayscale/, (output) => isImage(output) && output.shape?.at(-1) === 3],
  [/grayscale_to_rgb/, (output) => isImage(output) && output.shape?.at(-1) === 1],
  [/^image\./, isImage],
  [/dequantize/, ({ dtype }) => !!dtype?.startsWith("q")],
];

/** These start with a sample of their own unless the document has a tensor of their sort. */
const SORTS: [RegExp, (output: Output) => boolean][] = [
  [/logical_|reduce_(all|any)/, ({ dtype }) => dtype === "bool"],
  [/^strings\.(length|lower|upper|strip|to_hash_|join|regex_)/, ({ dtype }) => dtype === "string"],
  [/^nn\.((depthwise_)?conv2d|(max|avg)_pool(2d)?)$/, isBatchOfImages],
  [/^unique/, ({ shape }) => shape?.length === 1],
];

/** The function that makes an object of each class, and its fields. */
const MAKERS: Record<string, [name: string, op: string, args?: Step["args"]] | undefined> = {
  Generator: ["generator", "Generator.from_seed", { seed: "1" }],
  Initializer: ["initializer", "ones_initializer"],
  Graph: ["graph", "compat.v1.get_default_graph"],
  Operation: ["init", "compat.v1.global_variables_initializer"],
  VariableScope: ["scope", "compat.v1.get_variable_scope"],
  Optimizer: ["optimizer", "compat.v1.train.GradientDescentOptimizer", { learning_rate: "0.1" }],
  GradientTape: ["tape", "GradientTape"],
  TensorArray: ["array", "TensorArray", { dtype: "float32", size: "2", element_shape: "[2]" }],
  RaggedTensor: ["rows", "ragged.constant", { pylist: "[[1, 2, 3], [4], [5, 6]]" }],
  SparseTensor: ["sparse", "sparse.from_dense", { tensor: "[[0, 7, 0], [5, 0, 0]]" }],
  KeyValueTensorInitializer: [
    "pairs",
    "lookup.KeyValueTensorInitializer",
    { keys: '["tea", "milk"]', values: "[0, 1]", value_dtype: "int64" },
  ],
  StaticHashTable: ["table", "lookup.StaticHashTable", { default_value: "-1" }],
  StaticVocabularyTable: ["vocabulary", "lookup.StaticVocabularyTable", { num_oov_buckets: "3" }],
  MutableHashTable: [
    "table",
    "lookup.experimental.MutableHashTable",
    { key_dtype: "string", value_dtype: "int64", default_value: "-1" },
  ],
  IndexedSlices: ["slices", "IndexedSlices", { values: "[[1.0, 2.0]]", indices: "[0]" }],
};

export const isObjectKind = (kind: string): boolean => kind in MAKERS;

export class Inputs {
  /** The steps that must come first. */
  readonly added: StoredStep[] = [];
  /** The selected step is the likeliest input, and after it the latest. */
  private readonly candidates: Step[];
  private readonly outputs: Output[];

  constructor(
    private readonly op: string,
    private readonly around: Surroundings,
  ) {
    const { steps, results, selected } = around;
    this.candidates = steps
      .filter(({ id, name }) => name && results.get(id)?.ran)
      .reverse()
      .sort((a, b) => Number(b.id === selected) - Number(a.id === selected));
    const suits = DEMANDS.find(([ops]) => ops.test(op))?.[1] ?? (() => true);
    this.outputs = this.candidates
      .flatMap(({ id }) => results.get(id)?.outputs ?? [])
      .filter((output) => output.dtype && suits(output));
  }

  /** Gives the name that the step got. */
  add(wanted: string, op: string, args: Step["args"] = {}): string {
    const name = wanted && freeName(wanted, [...this.around.steps, ...this.added]);
    this.added.push({ name, op, args });
    return name;
  }

  tensor(): Output {
    const found = this.outputs.find(({ dtype }) => dtype !== "resource");
    if (found) return found;
    if (/^image\.|^io\.(de|en)code_(image|png|jpeg|gif)/.test(this.op)) return this.image();
    const typed = this.op.endsWith("dequantize") && { value: "[[0, 85], [170, 255]]", dtype: "quint8" };
    return this.made(this.add("x", "constant", typed || { value: MATRIX }));
  }

  suited(): Output | undefined {
    const isOfSort = SORTS.find(([ops]) => ops.test(this.op))?.[1];
    return isOfSort && this.outputs.find(isOfSort);
  }

  float(): Output {
    return this.outputs.find(({ dtype }) => dtype?.includes("float")) ?? this.variable();
  }

  variable(): Output {
    const found = this.outputs.find(({ isVariable }) => isVariable);
    return found ?? this.made(this.add("v", "Variable", { initial_value: MATRIX }), { isVariable: true });
  }

  /** The name of a handle to a variable that has a value. */
  resource(): string {
    const found = this.outputs.find(({ dtype }) => dtype === "resource");
    if (found) return found.name;
    // In a graph a step that assigns through a handle is not run before one that reads.
    if (/ReadVariableOp|VariableShape/.test(this.op))
      return `${this.add("v", "Variable", { initial_value: MATRIX })}.handle`;
    const resource = this.add("handle", "raw_ops.VarHandleOp", { dtype: "float32", shape: "[2]" });
    if (!this.op.endsWith("AssignVariableOp"))
      this.add("", "raw_ops.AssignVariableOp", { resource, value: "[1.0, 2.0]" });
    return resource;
  }

  /** The name of an object of a class. */
  object(kind: string): string {
    // The values that these start with fit only the sample.
    const wantsSample = /^RaggedTensor\.with_(flat_)?values$/.test(this.op);
    const made = this.candidates.flatMap(({ id }) => this.around.results.get(id)?.outputs ?? []);
    const found =
      this.candidates.find(({ op }) => this.around.catalog.get(op)?.returns === kind) ??
      made.find(({ className }) => className === kind);
    if (found && !wantsSample) return found.name;
    if (/^Static\w+Table$/.test(kind)) {
      const [name, op, args] = MAKERS[kind] as [string, string, Step["args"]];
      return this.add(name, op, { initializer: this.object("KeyValueTensorInitializer"), ...args });
    }
    if (!DIFFERENTIATES.test(this.op) && !this.op.endsWith("apply_gradients"))
      return this.add(...(MAKERS[kind] as [string, string]));
    // These need a result that depends on a variable.
    const variable = this.made(this.add("w", "Variable", { initial_value: MATRIX }), { isVariable: true });
    const name = this.add(...(MAKERS[kind] as [string, string]));
    this.made(this.add("y", "square", { x: variable.name }));
    return name;
  }

  /** The name of slices that change the variable's first row. */
  slices(): string {
    const { shape, dtype = "float32" } = this.variable();
    const value = sampleValues([1, ...(shape?.slice(1) ?? [])], dtype) ?? "1";
    const values = this.add("row", "constant", { value, dtype });
    return this.add("slices", "IndexedSlices", { values, indices: "[0]" });
  }

  /** A small picture, or its file for a function that decodes one. */
  private image(): Output {
    const isGrey = this.op.endsWith("grayscale_to_rgb");
    const image = this.add("image", "constant", { value: isGrey ? GREY : COLOURS, dtype: "uint8" });
    return this.op.includes("decode")
      ? this.made(this.add("png", "io.encode_png", { image }), { dtype: "string", shape: [] })
      : this.made(image, { dtype: "uint8", shape: isGrey ? [3, 3, 1] : [2, 3, 3] });
  }

  private made(name: string, more?: Partial<Output>): Output {
    this.outputs.unshift({ name, dtype: "float32", shape: [2, 2], ...more });
    return this.outputs[0];
  }
}
