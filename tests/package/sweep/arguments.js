// Seeded arguments for any parameter: plausible ones, which get past the first checks, and hostile ones.
import { cyclic, deep, detached, revoked, shared, throwing } from "../odd-values.js";

const DTYPES =
  `float32 float32 float32 float32 int32 int32 int64 float64 float16 bfloat16 int8 uint8 int16 uint16
  uint32 uint64 complex64 complex128 bool string qint8 quint8`.split(/\s+/);
const SHAPES = [[], [1], [2], [3], [2, 2], [2, 3], [3, 3], [2, 1, 3], [0], [2, 0], [0, 0]];
const VAST_AND_EMPTY = [
  [0, 2 ** 31 - 1],
  [2 ** 40, 0],
  [2 ** 31, 0, 2 ** 31],
  [0, 2 ** 32 + 1, 2],
  [2 ** 33, 0, 0],
];
const EXTREME_NUMBERS = [
  ...[0, -0, -1, 0.5, 255, 1e-320, 1e39, 1e308, Number.NaN, Infinity, -Infinity],
  ...[2 ** 31 - 1, 2 ** 31, -(2 ** 31), 2 ** 32, 2 ** 32 + 1, 2 ** 53, -(2 ** 53)],
  ...[2n ** 62n, 2n ** 63n - 1n, -(2n ** 63n), 2n ** 64n - 1n, 10n ** 400n],
];
const TEXTS = [
  "a",
  "a/b",
  "ij,jk->ik",
  "...i->...",
  "ii",
  "REFLECT",
  "DESCENDING",
  "SCALED",
  "xy",
  "fro",
  "zero",
];
const ODD_TEXTS = [
  "",
  " ",
  "\0",
  "é:é",
  "\ud800",
  "a:99999999999999999999",
  "->",
  "[".repeat(5000),
  "x".repeat(1e5),
];
const INDICES = [0, -1, ":", "::-1", "1:", "...", null, "::0", "-9223372036854775808::-9223372036854775808"];

export function createArguments(tf, seed, foreign) {
  let state = seed;
  function below(limit) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  }
  const pick = (choices) => choices[below(choices.length)];
  const list = (make) => Array.from({ length: below(4) }, make);
  const small = () => below(6) - 2;

  // The tensors of one call mostly agree in dtype and shape.
  let theme;
  const themed = (key, choices) => (below(5) === 0 ? pick(choices) : theme[key]);
  const variables = [];

  function tensor(shape = themed("shape", SHAPES), dtype = themed("dtype", DTYPES)) {
    if (dtype.startsWith("q") || shape.includes(0)) return tf.zeros(shape.map(BigInt), dtype);
    if (dtype === "string") return tf.fill(shape, pick(["1.5", "é", ""]));
    const element = () => (below(6) === 0 ? Number(pick(EXTREME_NUMBERS)) : small());
    const values = Float64Array.from({ length: shape.reduce((a, b) => a * b, 1) }, element);
    return tf.cast(tf.constant(values, { shape }), dtype);
  }

  function variable() {
    variables.push(new tf.Variable(tensor()));
    return variables.at(-1);
  }

  function disposed() {
    const victim = pick([tensor, () => new tf.Variable(1), () => new tf.Graph()])();
    victim.dispose();
    return victim;
  }

  const unknown = () =>
    tf.executingEagerly()
      ? tensor()
      : tf.placeholder(theme.dtype, pick([null, [null], [null, 2], [2 ** 62, 4]]));

  const plausible = {
    tensor: () => pick([tensor, tensor, tensor, tensor, small, variable, unknown, plausible.RaggedTensor])(),
    tensors: () => list(() => tensor()),
    indices: () => pick([small, () => list(small), () => [list(small)], () => tensor(undefined, "int32")])(),
    shape: () => themed("shape", SHAPES),
    partial_shape: () => list(() => pick([null, 2, 3])),
    int: small,
    ints: () => pick([small, () => list(small)])(),
    float: small,
    bool: () => below(2) === 0,
    text: () => pick(TEXTS),
    dtype: () => themed("dtype", DTYPES),
    index: () => pick(INDICES),
    feeds: () => new Map(list(() => [unknown(), tensor()])),
    callback() {
      const result = pick([tensor, ...hostile])();
      return () => result;
    },
    loss: () => pick([plausible.tensor, plausible.callback])(),
    Tensor: () => pick([tensor, tensor, unknown])(),
    Variable: variable,
    TensorShape: () =>
      new tf.TensorShape(pick([null, [null, 2], ...SHAPES, ...VAST_AND_EMPTY, [2 ** 53, 2 ** 53]])),
    Graph: () => new tf.Graph(),
    Session: () => new tf.Session(),
    Operation: () => (tf.executingEagerly() ? foreign.op : tensor().op),
    Generator: () => tf.random.Generator.fromSeed(1),
    GradientTape: () => new tf.GradientTape({ persistent: true, watchAccessedVariables: true }),
    Initializer: () => pick([tf.zerosInitializer, tf.randomNormalInitializer, tf.glorotUniformInitializer])(),
    IndexedSlices: () => new tf.IndexedSlices(tensor(), tensor(undefined, "int32")),
    TensorArray: () => new tf.TensorArray("float32", 2, { dynamicSize: true }),
    RaggedTensor: () =>
      tf.RaggedTensor.fromRowSplits(
        tensor([3, ...pick([[], [2], [0]])]),
        [0, pick([1, 1, 3, -1, 2 ** 53]), 3],
        {
          validate: false,
        },
      ),
    DynamicRaggedShape: () => tf.shape(plausible.RaggedTensor()),
    SparseTensor: () =>
      new tf.SparseTensor(
        [
          [pick([0, 1, -1, 2 ** 53]), 1],
          [0, 0],
        ],
        [1, 2],
        [pick([2, 2, 0, 2 ** 53]), 2],
      ),
    KeyValueTensorInitializer: () => new tf.lookup.KeyValueTensorInitializer(["a"], [1n]),
    StaticHashTable: () => new tf.lookup.StaticHashTable(plausible.KeyValueTensorInitializer(), -1),
    StaticVocabularyTable: () =>
      new tf.lookup.StaticVocabularyTable(plausible.KeyValueTensorInitializer(), 2),
    MutableHashTable: () =>
      new tf.lookup.experimental.MutableHashTable("int32", "float32", pick([0, [0, 0]])),
    Optimizer: () => new (pick([tf.train.GradientDescentOptimizer, tf.train.AdamOptimizer]))(0.1),
    VariableScope: () => tf.variableScope("scope", (scope) => scope),
  };

  const extreme = () => pick(EXTREME_NUMBERS);
  const vast = () => tensor(pick(VAST_AND_EMPTY));
  const hostile = [
    ...[extreme, extreme, extreme, extreme, vast, vast, vast, disposed, cyclic, detached, revoked],
    () => list(extreme),
    () => list(() => pick([extreme, small])()),
    () => list(() => [extreme(), extreme()]),
    () => list(vast),
    () => pick(VAST_AND_EMPTY),
    () => pick(ODD_TEXTS),
    () =>
      pick([
        null,
        undefined,
        true,
        Symbol("s"),
        {},
        new Map(),
        new Date(0),
        /x/,
        () => 1,
        [[1, 2], [3]],
        [null],
      ]),
    () => pick([new Array(3), deep(254), deep(299), deep(1000), shared(1, 40), new Array(300).fill(1)]),
    () =>
      pick([throwing([0], 0), throwing({}, "name"), new DataView(new ArrayBuffer(1)), new tf.Complex(1, 2)]),
    () => tensor(new Array(254).fill(1)),
    () => tensor(undefined, pick(DTYPES)),
    () => pick([foreign, foreign.op, foreign.graph]),
    () => pick(Object.values(plausible))(),
  ];

  return {
    below,
    variables,
    startCall() {
      theme = { dtype: pick(DTYPES), shape: below(8) === 0 ? pick(VAST_AND_EMPTY) : pick(SHAPES) };
      variables.length = 0;
    },
    plausible: (kind) => (plausible[kind] ?? pick([plausible.tensor, plausible.tensors, plausible.ints]))(),
    hostile: () => pick(hostile)(),
  };
}
