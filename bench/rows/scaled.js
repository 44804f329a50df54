// Rows for any number of elements, to see that time and memory grow in proportion to it.
import { add, f32, gather, matmul, softmax, sort, sumAlong, transpose } from "./data.js";

export const SCALES = [1e6, 1e7];

export const scaled = {
  "10× add": (n) => add([n], [n]),
  "10× add [n,4] + [4]": (n) => add([n / 4, 4], [4]),
  "10× exp": (n) => ({
    inputs: [f32([n])],
    run: (t, a) => t.exp(a),
    want: (i, a) => Math.exp(a[i]),
    size: n,
    tol: 1e-5,
  }),
  "10× sum axis 0": (n) => sumAlong([n / 1000, 1000], 0),
  "10× transpose": (n) => transpose(n / 1000, 1000),
  "10× matmul [n,100] · [100,100]": (n) => ({ ...matmul([], n / 100, 100, 100), stride: 257 }),
  "10× softmax": (n) => softmax(n / 100, 100),
  "10× gather": (n) => gather(n / 100, 100, n / 100),
  "10× sort": sort,
};
