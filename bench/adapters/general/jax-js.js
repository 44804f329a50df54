import { grad, jit, lax, nn, numpy as np, valueAndGrad } from "@jax-js/jax";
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

function logits(x, [kernel, bias, ...rest]) {
  if (kernel.ndim === 4) {
    // Its convolution has the channels first.
    const y = lax.conv(np.transpose(x, [0, 3, 1, 2]), np.transpose(kernel, [3, 2, 0, 1]), [1, 1], "VALID");
    const pooled = lax.reduceWindow(nn.relu(y.add(bias.reshape([-1, 1, 1]))), np.max, [2, 2], [2, 2]);
    return logits(np.transpose(pooled, [0, 2, 3, 1]), rest);
  }
  const y = np.matmul(x.reshape([x.shape[0], -1]), kernel).add(bias);
  return rest.length > 0 ? logits(nn.relu(y), rest) : y;
}

const crossEntropy = (weights, x, labels) =>
  np.mean(np.sum(labels.mul(nn.logSoftmax(logits(x, weights))), 1)).neg();

export default {
  ...core,
  lacks: [...Object.keys(resizing), "uint8 add", "cast u8>f32"],
  tensor: (data, shape) => np.array(data, { shape, dtype: DTYPES[data.constructor.name] }),
  subtract: fused(np.subtract),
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
  trainer({ rate, beta1, beta2, epsilon }, images, labels, ...initial) {
    const update = jit((state, x, labels, alpha) => {
      const [loss, gradients] = valueAndGrad(crossEntropy)(
        state.map(([w]) => w.ref),
        x,
        labels,
      );
      const moved = state.map(([w, oldMean, oldSquares], index) => {
        const g = gradients[index];
        const mean = oldMean.mul(beta1).add(g.ref.mul(1 - beta1));
        const squares = oldSquares.mul(beta2).add(np.square(g).mul(1 - beta2));
        return [w.sub(mean.ref.mul(alpha.ref).div(np.sqrt(squares.ref).add(epsilon))), mean, squares];
      });
      alpha.dispose();
      return [loss, moved];
    });
    let state = initial.map((w) => [w.ref, np.zeros(w.shape), np.zeros(w.shape)]);
    let steps = 0;
    function step() {
      steps++;
      const alpha = np.array((rate * Math.sqrt(1 - beta2 ** steps)) / (1 - beta1 ** steps));
      const [loss, moved] = update(state, images.ref, labels.ref, alpha);
      state = moved;
      return loss;
    }
    return { step, state: () => state.flat() };
  },
};
