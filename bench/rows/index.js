// A row is one call to time and check:
//   inputs     make the resident tensors; `plain` makes a JavaScript value that is passed instead
//   run        is what is timed: (library, ...inputs)
//   want       is the float64 reference for output element i: (i, ...input data)
//   accept     judges the whole output instead, where elements have no reference
//   size, types, shape   are what the output must have
//   tol, stride          are the relative error allowed, and how many elements apart it is checked
//   traffic    is the MiB that must be read plus written, for the copy yardstick
//   variable   makes the first input a variable, whose value is the result
//   trains     has Adam's settings, and makes a trainer of the inputs: images, labels, then each kernel and bias
//   readsBack  says that the result is a JavaScript value, and turns it into a typed array
import { classifiers } from "./classifiers.js";
import { core } from "./core.js";
import { N } from "./data.js";
import { general } from "./general.js";
import { networks } from "./networks.js";
import { scaled } from "./scaled.js";

export { SCALES, scaled } from "./scaled.js";
export const groups = { core, general, networks, classifiers };

const DEFAULTS = { inputs: [], size: N, types: ["Float32Array"], tol: 0, stride: 1 };

/** `size` is for the rows that scale, whose yardstick is a copy of so many float32 values. */
export function findRow(name, size) {
  const row = core[name] ??
    general[name] ??
    networks[name] ??
    classifiers[name] ?? { ...scaled[name](size), traffic: (8 * size) / 2 ** 20 };
  return { ...DEFAULTS, ...row };
}
