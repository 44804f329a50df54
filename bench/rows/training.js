// One step of gradient descent, at rate 1, on the mean cross-entropy of softmax(relu(x · w1) · w2).
// The result is the new w1, which depends on every part of the forward and backward passes.
import { noise, sum, whole } from "./data.js";

const [BATCH, FEATURES, HIDDEN, CLASSES] = [64, 784, 128, 10];

const centred = (shape, seed, scale) => noise(shape, seed, Float32Array, (u) => scale * (u - 0.5));
const table = (rows, columns, at) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => at(row, column)));

function oneHotLabels() {
  const rows = table(BATCH, CLASSES, (row, column) => Number(row % CLASSES === column));
  return { shape: [BATCH, CLASSES], data: Float32Array.from(rows.flat()) };
}

function descend(x, labels, w1, w2) {
  const hidden = table(BATCH, HIDDEN, (n, h) =>
    Math.max(
      0,
      sum(FEATURES, (f) => x[n * FEATURES + f] * w1[f * HIDDEN + h]),
    ),
  );
  const odds = table(BATCH, CLASSES, (n, c) =>
    Math.exp(sum(HIDDEN, (h) => hidden[n][h] * w2[h * CLASSES + c])),
  );
  const errors = table(
    BATCH,
    CLASSES,
    (n, c) => odds[n][c] / sum(CLASSES, (k) => odds[n][k]) - labels[n * CLASSES + c],
  );
  const blame = table(BATCH, HIDDEN, (n, h) =>
    hidden[n][h] > 0 ? sum(CLASSES, (c) => errors[n][c] * w2[h * CLASSES + c]) : 0,
  );
  return table(
    FEATURES,
    HIDDEN,
    (f, h) => w1[f * HIDDEN + h] - sum(BATCH, (n) => x[n * FEATURES + f] * blame[n][h]) / BATCH,
  ).flat();
}

export const trainingStep = {
  inputs: [
    centred([BATCH, FEATURES], 1, 2),
    oneHotLabels,
    centred([FEATURES, HIDDEN], 2, 0.1),
    centred([HIDDEN, CLASSES], 3, 0.5),
  ],
  run: (t, x, labels, w1, w2) => t.descend(x, labels, w1, w2),
  want: whole(descend),
  size: FEATURES * HIDDEN,
  tol: 1e-5,
};
