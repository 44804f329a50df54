// Convolution and pooling, at the sizes of small classifiers and of MobileNet's layers.
import { count, noise, whole } from "./data.js";

const centred = (shape, seed) => noise(shape, seed, Float32Array, (u) => u - 0.5);

/** A square window on images: the output's shape, and the [input cell, tap] pairs of each output cell. */
function sliding([batch, side, , channels], taps, stride, padding, filters = channels) {
  const places = padding === "same" ? Math.ceil(side / stride) : Math.floor((side - taps) / stride) + 1;
  const before = Math.max(0, (places - 1) * stride + taps - side) >> 1;
  function* under(cell) {
    const [image, top, left] = [cell / places ** 2, (cell / places) % places, cell % places].map(Math.floor);
    for (let tap = 0; tap < taps ** 2; tap++) {
      const y = top * stride + Math.floor(tap / taps) - before;
      const x = left * stride + (tap % taps) - before;
      if (y >= 0 && y < side && x >= 0 && x < side) yield [(image * side + y) * side + x, tap];
    }
  }
  return { shape: [batch, places, places, filters], under };
}

const checked = (shape) => ({ shape, size: count(shape), tol: 1e-4, stride: 97 });

/** The three tensors of a convolution. `terms` visits their indices in each product of one output element. */
function convolution(images, filters, taps, stride, padding) {
  const channels = images[3];
  const { shape, under } = sliding(images, taps, stride, padding, filters);
  function terms(y, visit) {
    for (const [cell, tap] of under(Math.floor(y / filters)))
      for (let c = 0; c < channels; c++)
        visit(cell * channels + c, (tap * channels + c) * filters + (y % filters), y);
  }
  const filter = [taps, taps, channels, filters];
  const gradient = (of, add) =>
    whole((a, b) => {
      const totals = new Float64Array(count(of));
      for (let y = 0; y < count(shape); y++) terms(y, add(totals, a, b));
      return totals;
    });
  return {
    forward: {
      ...checked(shape),
      inputs: [centred(images, 1), centred(filter, 2)],
      run: (t, x, w) => t.conv(x, w, stride, padding),
      want(i, a, b) {
        let total = 0;
        terms(i, (x, w) => (total += a[x] * b[w]));
        return total;
      },
    },
    inputGradient: {
      ...checked(images),
      inputs: [centred(shape, 1), centred(filter, 2)],
      run: (t, grad, w) => t.convTranspose(grad, w, images, stride, padding),
      want: gradient(images, (totals, grad, b) => (x, w, y) => (totals[x] += grad[y] * b[w])),
    },
    // A gradient has no function of its own, so this row includes the forward pass.
    filterGradient: {
      ...checked(filter),
      inputs: [centred(images, 1), centred(shape, 2), centred(filter, 3)],
      run: (t, x, grad, w) => t.pullBack((w) => t.conv(x, w, stride, padding), w, grad),
      want: gradient(filter, (totals, a, grad) => (x, w, y) => (totals[w] += a[x] * grad[y])),
    },
  };
}

/** An op that treats each channel alone. `combine` is given an [input index, filter index] for each tap. */
function channelwise(images, taps, stride, padding, combine) {
  const channels = images[3];
  const { shape, under } = sliding(images, taps, stride, padding);
  const indices = (i) =>
    [...under(Math.floor(i / channels))].map((pair) => pair.map((cell) => cell * channels + (i % channels)));
  return {
    ...checked(shape),
    inputs: [centred(images, 1)],
    want: (i, a, b) => combine(indices(i), a, b),
    traffic: (4 * (count(images) + count(shape))) / 2 ** 20,
  };
}

const depthwise = (images, taps, stride) => ({
  ...channelwise(images, taps, stride, "same", (pairs, a, b) =>
    pairs.reduce((sum, [x, w]) => sum + a[x] * b[w], 0),
  ),
  inputs: [centred(images, 1), centred([taps, taps, images[3], 1], 2)],
  run: (t, x, w) => t.depthwise(x, w, stride, "same"),
});

const maxPool = (images, ...window) => ({
  ...channelwise(images, ...window, (pairs, a) => Math.max(...pairs.map(([x]) => a[x]))),
  run: (t, x) => t.maxPool(x, ...window),
});

const avgPool = (images, ...window) => ({
  ...channelwise(images, ...window, (pairs, a) => pairs.reduce((sum, [x]) => sum + a[x], 0) / pairs.length),
  run: (t, x) => t.avgPool(x, ...window),
});

const hidden = convolution([16, 13, 13, 32], 64, 3, 1, "valid");

export const networks = {
  "conv 3x3, 1 to 32": convolution([32, 28, 28, 1], 32, 3, 1, "valid").forward,
  "conv 5x5, 3 to 32": convolution([8, 32, 32, 3], 32, 5, 1, "same").forward,
  "conv 3x3 stride 2, 3 to 32": convolution([1, 224, 224, 3], 32, 3, 2, "same").forward,
  "conv 3x3, 32 to 64": hidden.forward,
  "conv 3x3, 128 to 128": convolution([1, 28, 28, 128], 128, 3, 1, "same").forward,
  "conv 3x3 stride 2, 64 to 128": convolution([1, 56, 56, 64], 128, 3, 2, "same").forward,
  "conv 1x1, 128 to 128": convolution([1, 56, 56, 128], 128, 1, 1, "same").forward,
  "conv depthwise 3x3": depthwise([1, 112, 112, 32], 3, 1),
  "conv depthwise 3x3 stride 2": depthwise([1, 56, 56, 128], 3, 2),
  "max pool 2x2": maxPool([32, 26, 26, 32], 2, 2, "valid"),
  "max pool 3x3 stride 2": maxPool([1, 112, 112, 64], 3, 2, "same"),
  "average pool 2x2": avgPool([32, 26, 26, 32], 2, 2, "valid"),
  "conv input gradient": hidden.inputGradient,
  "conv and filter gradient": hidden.filterGradient,
};
