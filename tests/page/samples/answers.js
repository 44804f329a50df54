const drawing = (seed) => ({ first: { seed }, answer: { seed } });

/** Answers other than the lesson's own, as changes to fields by the step's name or place. */
export const ANSWERS = {
  ranks: {
    right: [{ answer: { value: "[[[1.0, 2]], [[3, 4]]]" } }, { answer: { value: "(((1, 2),), ((3, 4),))" } }],
    wrong: [{ answer: { value: "[[[1, 2], [3, 4]]]" } }, { answer: { value: "[[[1, 2]], [[4, 3]]]" } }],
  },
  dtypes: {
    right: [{ big: { dtype: "uint64" } }, { big: { value: "-100000", dtype: "int64" } }],
    wrong: [
      { big: { dtype: "float64" } },
      { big: { dtype: "uint32" } },
      { answer: { x: "10000000000", y: "1" } },
    ],
  },
  zeros: {
    right: [
      { scores: { value: "[1, 2, 3, 4, 5]" }, answer: { input: "scores", dtype: "bool" } },
      { answer: { input: "cleared", dtype: "bool" } },
    ],
    wrong: [
      { answer: { input: "scores" } },
      { answer: { dtype: "bool" } },
      { scores: { value: "[1, 2]" }, blank: { shape: "[3, 2]" }, answer: { dtype: "bool" } },
    ],
  },
  casting: {
    right: [
      { steps: { value: "[200, 5]" }, answer: { dtype: "uint8" } },
      { steps: { value: "[40000]" }, answer: { dtype: "uint16" } },
      { steps: { value: "[-40000]" }, answer: { dtype: "int32" } },
    ],
    wrong: [
      { answer: { dtype: "int32" } },
      { answer: { dtype: "uint16" } },
      { answer: { dtype: "float16" } },
      { steps: { value: "[200, 5]" }, answer: { dtype: "int16" } },
    ],
  },
  variables: {
    right: [{ bumped: { delta: "[5, -5]" } }, { 2: { value: "[0.0, 0.0]" }, bumped: { delta: "[10, 0]" } }],
    wrong: [{ bumped: { delta: "[10.0, 0.0]" } }, { 2: { value: "[9.0, -1.0]" } }],
  },
  handles: {
    right: [
      { b: { container: "other" } },
      { a: { shared_name: "mine" } },
      { b: { shared_name: "mine" }, 3: { value: "[1.0, 2.0]" } },
    ],
    wrong: [
      { 3: { value: "[1.0, 2.0]" } },
      { 3: { resource: "a", value: "[1.0, 2.0]" } },
      { 3: { value: "" } },
      { b: { shared_name: '"weights"' }, 3: { value: "[1.0, 2.0]" } },
    ],
  },
  "set-shape": {
    right: [{ answer: { shape: "6x2" } }, { answer: { tensor: "wide", shape: "[6, -1]" } }],
    wrong: [{ answer: { shape: "[2, -1]" } }, { answer: { shape: "[3, 2, 2]" } }],
  },
  sessions: {
    right: [
      { answer: { feed_dict: "{x: [[5, 0], [11, -1]]}" } },
      { answer: { feed_dict: "{x: [[2.5, 2.5], [5, 5]]}" } },
    ],
    wrong: [
      { answer: { feed_dict: "{x: [[5, 5], [10, 10]]}" } },
      { answer: { feed_dict: "{sums: [10, 20]}" } },
    ],
  },
  seeds: {
    right: [drawing("7"), { 0: { seed: "5" }, 4: { seed: "5" }, ...drawing("1") }, drawing("")],
    wrong: [{ answer: { seed: "3" } }, { 4: { seed: "5" }, ...drawing("1") }],
  },
  broadcasting: {
    right: [
      { column: { shape: "[-1, 1]" } },
      { table: { value: "[[0, 0], [1, 1]]" }, column: { shape: "[2, 1]" } },
    ],
    wrong: [{ table: { value: "[[0, 0], [1, 1]]" } }, { column: { shape: "[2, 1, 1]" } }],
  },
  gradients: {
    right: [{ k: { value: "1.0" }, w: { initial_value: "10.0" } }, { w: { initial_value: "[5.0]" } }],
    wrong: [{ w: { initial_value: "-5.0" } }, { w: { initial_value: "20.0" } }],
  },
  backpropagation: {
    right: [
      { answer: { value: "-12" } },
      { w: { initial_value: "1.0" }, b: { initial_value: "8.0" }, answer: { value: "2" } },
    ],
    wrong: [{ answer: { value: "-18.0" } }, { answer: { value: "[-12, -12]" } }],
  },
  convolution: {
    right: [{ answer: { strides: "3", padding: "'SAME'" } }, { answer: { strides: "[1, 2, 2, 1]" } }],
    wrong: [{ answer: { strides: "3" } }, { filter: { shape: "[4, 4, 1, 2]" } }],
  },
  "ragged-sparse": {
    right: [{ answer: { row_splits: "[0, 2, 2, 5]" } }],
    wrong: [
      { answer: { row_splits: "[0, 2, 5]" } },
      { answer: { row_splits: "[0, 2, 2, 5]", values: "[5, 4, 3, 2, 1]" } },
    ],
  },
};
