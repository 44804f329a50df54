// Resizing a batch of colour images, with each pixel's centre half a unit into it, as TensorFlow 2 has it.
import { count, f32 } from "./data.js";

const CHANNELS = 3;

const centre = (position, old, size) => Math.fround((position + 0.5) * Math.fround(old / size));

const SAMPLERS = {
  nearest: (place, _, at) => at(Math.floor(place)),
  bilinear(place, old, at) {
    const lower = Math.floor(place - 0.5);
    const [first, second] = [lower, lower + 1].map((each) => at(Math.min(Math.max(each, 0), old - 1)));
    return first + (second - first) * (place - 0.5 - lower);
  },
};

function resize(method, images, [height, width], side) {
  const sample = (position, old, at) => SAMPLERS[method](centre(position, old, side), old, at);
  return {
    inputs: [f32([images, height, width, CHANNELS])],
    run: (t, a) => t.resize(a, [side, side], method),
    want(i, a) {
      const pixel = Math.floor(i / CHANNELS);
      const image = Math.floor(pixel / side ** 2);
      return sample(Math.floor(pixel / side) % side, height, (row) =>
        sample(
          pixel % side,
          width,
          (column) => a[((image * height + row) * width + column) * CHANNELS + (i % CHANNELS)],
        ),
      );
    },
    size: count([images, side, side, CHANNELS]),
    tol: 1e-3,
    stride: 7,
  };
}

export const resizing = {
  "resize bilinear, smaller": resize("bilinear", 4, [375, 500], 224),
  "resize bilinear, larger": resize("bilinear", 8, [32, 32], 224),
  "resize nearest": resize("nearest", 4, [375, 500], 224),
};
