import { grad, jit, nn, numpy as np } from "@jax-js/jax";
import { resizing } from "../../rows/resizing.js";
import core from "../jax-js.js";

const DTYPES = { Float32Array: np.float32, Float64Array: np.float64, Int32Array: np.int32 };

/** Compiled into one kernel, and called without giving up its operands. */
function fused(operation) {
  const compiled = jit(operation);
  return (...operands) => compiled(...operands.map((operand) => operand.ref));
}

function loss([w1, w2], x, labels) {
  const logs = nn.logSoftmax(np.matmul(nn.relu(np.matmul(x, w1)), w2));
  return np.mean(np.sum(labels.mul(logs), 1)).neg();
}

const descend = jit((x, labels, w1, w2) => {
  const [g1, g2] = grad(loss)([w1.ref, w2.ref], x, labels);
  return [w1.sub(g1), w2.sub(g2)];
});

export default {
  ...core,
  lacks: [...Object.keys(resizing), "uint8 add", "cast u8>f32"],
  tensor: (data, shape) => np.array(data, { shape, dtype: DTYPES[data.constructor.name] }),
  log: fused(np.log),
  log1p: fused(np.log1p),
  expm1: fused(np.expm1),
  pow: fused(np.power),
  sigmoid: fused(nn.sigmoid),
  softplus: fused(nn.softplus),
  sin: fused(np.sin),
  atan: fused(np.atan),
  permute: (x, permutation) => np.transpose(x.ref, permutation),
  softmax: fused((x) => nn.softmax(x)),
  concat: (parts, axis) =>
    np.concatenate(
      parts.map((part) => part.ref),
      axis,
    ),
  gather: (x, indices) => np.take(x.ref, indices.ref, 0),
  sort: (x) => np.sort(x.ref),
  fromNested: (rows) => np.array(rows, { dtype: np.float32 }),
  toNested: (x) => x.ref.js(),
  copyOut: (x) => x.ref.dataSync(),
  descend(x, labels, w1, w2) {
    const [first, second] = descend(x.ref, labels.ref, w1.ref, w2.ref);
    second.dispose();
    return first;
  },
};
