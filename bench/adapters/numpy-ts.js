// "numpy-ts/node" is the tree-shakeable ES module build; the "browser" entry is one prebuilt file.
import * as np from "numpy-ts/node";

/** Applies `f` to a temporary, and frees that. */
export const consuming = (x, f) => {
  const y = f(x);
  x.dispose();
  return y;
};
const toF32 = (x) => consuming(x, (x) => x.astype("float32"));

export default {
  tensor: (data, shape) => consuming(np.array(data), (x) => np.reshape(x, shape)),
  read: (x) => (typeof x === "number" ? Float32Array.of(x) : x.data), // full reductions return a number
  dispose: (x) => x.dispose?.(),
  fill: (shape, value) => np.full(shape, value, "float32"),
  cast: (x, dtype) => x.astype(dtype),
  add: np.add,
  exp: np.exp,
  tanh: np.tanh,
  sum: np.sum,
  max: np.max,
  argmax: np.argmax,
  transpose: (x) => consuming(np.transpose(x), np.ascontiguousarray), // transpose alone is a view
  matmul: np.matmul,
  reshape: np.reshape,
  // Its generators make only float64.
  uniform: (shape, seed) => toF32(np.random.default_rng(seed).random(shape)),
  normal: (shape, seed) => toF32(np.random.default_rng(seed).standard_normal(shape)),
  variable: (x) => ({ value: x.copy() }),
  value: (v) => v.value,
  assignAdd: (v, y) => {
    v.value = consuming(v.value, (x) => np.add(x, y));
  }, // no in-place add
};
