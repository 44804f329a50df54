import * as np from "numpy-ts/node";
import { resizing } from "../../rows/resizing.js";
import core, { consuming } from "../numpy-ts.js";

export default {
  ...core,
  // It has no activations and no gradients.
  lacks: [
    ...Object.keys(resizing),
    "sigmoid",
    "softplus",
    "softmax 1000 classes",
    "softmax 10 classes",
    "training step",
  ],
  read: (x) => (typeof x === "object" ? x.data : Float32Array.of(Number(x))),
  subtract: np.subtract,
  log: np.log,
  log1p: np.log1p,
  expm1: np.expm1,
  pow: np.power,
  sin: np.sin,
  atan: np.arctan,
  permute: (x, permutation) => consuming(np.transpose(x, permutation), np.ascontiguousarray),
  concat: np.concatenate,
  gather: (x, indices) => np.take(x, Array.from(indices.data), 0),
  sort: np.sort,
  fromNested: (rows) => np.array(rows, "float32"),
  toNested: (x) => x.tolist(),
  // `data` is a view of its own storage.
  copyOut: (x) => x.data.slice(),
};
