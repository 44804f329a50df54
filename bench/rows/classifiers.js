// A whole training step: the forward pass, the mean cross-entropy, the backward pass and Adam's update of every weight.
// A kernel of rank 4 is a convolution with relu and 2x2 max pooling. One of rank 2 is a dense layer, with relu unless
// it is the last. The result that is checked is the second step's loss, which depends on all of the first step.
import { count, noise, whole } from "./data.js";

const ADAM = { rate: 1e-4, beta1: 0.9, beta2: 0.999, epsilon: 1e-7 };
const CLASSES = 10;

/** In the reference, a layer gives its values, and a function from their gradient to that of its input. */
function convolution(x, [batch, side, channels], [kernel, bias], [kernelGradient, biasGradient], taps) {
  const [places, filters] = [side - taps + 1, bias.length];
  function terms(visit) {
    for (let cell = 0; cell < batch * places ** 2; cell++) {
      const [image, top, left] = [cell / places ** 2, (cell / places) % places, cell % places].map(
        Math.floor,
      );
      for (let tap = 0; tap < taps ** 2; tap++) {
        const under = (image * side + top + Math.floor(tap / taps)) * side + left + (tap % taps);
        for (let c = 0; c < channels; c++)
          for (let f = 0; f < filters; f++)
            visit(under * channels + c, (tap * channels + c) * filters + f, cell * filters + f);
      }
    }
  }
  const values = Float64Array.from({ length: batch * places ** 2 * filters }, (_, o) => bias[o % filters]);
  terms((i, k, o) => (values[o] += x[i] * kernel[k]));
  function back(gradient) {
    const before = new Float64Array(x.length);
    for (const [o, g] of gradient.entries()) biasGradient[o % filters] += g;
    terms((i, k, o) => {
      before[i] += gradient[o] * kernel[k];
      kernelGradient[k] += gradient[o] * x[i];
    });
    return before;
  }
  return { values, back, shape: [batch, places, filters] };
}

/** Relu after max pooling, which is the same as before it. */
function rectified(x, [batch, side, channels], size) {
  const places = Math.floor(side / size);
  const chosen = Array.from({ length: batch * places ** 2 * channels }, (_, o) => {
    const cell = Math.floor(o / channels);
    const [image, top, left] = [cell / places ** 2, (cell / places) % places, cell % places].map(Math.floor);
    const at = (tap) =>
      ((image * side + top * size + Math.floor(tap / size)) * side + left * size + (tap % size)) * channels +
      (o % channels);
    return Array.from({ length: size ** 2 }, (_, tap) => at(tap)).reduce((a, b) => (x[b] > x[a] ? b : a));
  });
  function back(gradient) {
    const before = new Float64Array(x.length);
    for (const [o, i] of chosen.entries()) before[i] = x[i] > 0 ? gradient[o] : 0;
    return before;
  }
  return { values: chosen.map((i) => Math.max(0, x[i])), back, shape: [batch, places, channels] };
}

function lossAndGradients([batch, side, , channels], kernels, x, labels, weights) {
  const gradients = weights.map(({ length }) => new Float64Array(length));
  const layers = [{ values: x, shape: [batch, side, channels], back: () => {} }];
  const add = (layer, ...rest) => layers.push(layer(layers.at(-1).values, layers.at(-1).shape, ...rest));
  for (const [index, kernel] of kernels.entries()) {
    // A dense layer is a convolution whose window is the whole image.
    const [taps, pool] = kernel.length === 4 ? [kernel[0], 2] : [layers.at(-1).shape[1], 1];
    add(convolution, ...[weights, gradients].map((all) => all.slice(2 * index)), taps);
    if (index < kernels.length - 1) add(rectified, pool);
  }
  const odds = layers.at(-1).values.map(Math.exp);
  const total = (o) =>
    odds
      .slice(o - (o % CLASSES))
      .slice(0, CLASSES)
      .reduce((a, b) => a + b);
  const chances = odds.map((value, o) => value / total(o));
  layers.reduceRight(
    (gradient, { back }) => back(gradient),
    chances.map((p, o) => (p - labels[o]) / batch),
  );
  return [chances.reduce((loss, p, o) => loss - (labels[o] * Math.log(p)) / batch, 0), gradients];
}

function classifier(images, kernels) {
  const centred = (shape, seed, scale) => noise(shape, seed, Float32Array, (u) => scale * (u - 0.5));
  const isLabel = (_, o) => Number(Math.floor(o / CLASSES) % CLASSES === o % CLASSES);
  const labels = () => ({
    shape: [images[0], CLASSES],
    data: Float32Array.from({ length: images[0] * CLASSES }, isLabel),
  });
  const weights = kernels.flatMap((shape, index) => [
    centred(shape, 2 + index, Math.sqrt((24 * shape.at(-1)) / count(shape))),
    centred(shape.slice(-1), 12 + index, 0.1),
  ]);
  function secondLoss(x, labels, ...weights) {
    const [, gradients] = lossAndGradients(images, kernels, x, labels, weights);
    const step = (g) => (ADAM.rate * g) / (Math.abs(g) + ADAM.epsilon / Math.sqrt(1 - ADAM.beta2));
    const moved = gradients.map((gradient, index) => gradient.map((g, i) => weights[index][i] - step(g)));
    return [lossAndGradients(images, kernels, x, labels, moved)[0]];
  }
  return {
    inputs: [centred(images, 1, 2), labels, ...weights],
    trains: ADAM,
    run: (_, trainer) => trainer.step(),
    want: whole(secondLoss),
    size: 1,
    tol: 1e-5,
  };
}

export const classifiers = {
  "train dense": classifier(
    [64, 28, 28, 1],
    [
      [784, 128],
      [128, CLASSES],
    ],
  ),
  "train convolutional": classifier(
    [32, 28, 28, 1],
    [
      [3, 3, 1, 16],
      [3, 3, 16, 32],
      [800, CLASSES],
    ],
  ),
};
