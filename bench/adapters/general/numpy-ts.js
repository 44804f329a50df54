import * as np from "numpy-ts/node";
import core, { consuming } from "../numpy-ts.js";

export default {
  ...core,
  // It has no softmax and no gradients.
  lacks: ["softmax 1000 classes", "softmax 10 classes", "training step"],
  read: (x) => (typeof x === "object" ? x.data : Float32Array.of(Number(x))),
  permute: (x, permutation) => consuming(np.transpose(x, permutation), np.ascontiguousarray),
  concat: np.concatenate,
  gather: (x, indices) => np.take(x, Array.from(indices.data), 0),
  sort: np.sort,
  fromNested: (rows) => np.array(rows, "float32"),
  toNested: (x) => x.tolist(),
  // `data` is a view of its own storage.
  copyOut: (x) => x.data.slice(),
};
