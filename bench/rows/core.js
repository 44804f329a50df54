// The rows of the headline figure: most are on 2^20 float32 values.
import { add, f32, largest, matmul, N, noise, SIDE, sum, sumAlong, transpose } from "./data.js";

const x = f32([N]);
// Most are beyond 2^24, so a cast that only relabels the data fails its check.
const integers = noise([N], 3, Int32Array, (u) => (u - 0.5) * 2 ** 31);

const elementwise = (run, reference) => ({ inputs: [x], run, want: (i, a) => reference(a[i]), traffic: 8 });

/** Generators differ, so random rows are checked by raw moments 1 to 4 and by lag-1 covariance. */
function distributed(...moments) {
  const hasMoment = (a, moment, power) =>
    Math.abs(sum(N, (i) => a[i] ** power) / N - moment) < 0.01 * Math.max(moment, 0.5) * power;
  return (a) =>
    moments.every((moment, index) => hasMoment(a, moment, index + 1)) &&
    Math.abs(sum(N - 1, (i) => a[i] * a[i + 1]) / N - moments[0] ** 2) < 0.005;
}

export const core = {
  fill: { run: (t) => t.fill([N], 1.5), want: () => 1.5, traffic: 4 },
  "cast f32>i32": { ...elementwise((t, a) => t.cast(a, "int32"), Math.trunc), types: ["Int32Array"] },
  "cast i32>f32": { ...elementwise((t, a) => t.cast(a, "float32"), Math.fround), inputs: [integers] },
  "cast f32>f16": {
    ...elementwise((t, a) => t.cast(a, "float16"), Math.f16round),
    types: ["Float16Array", "Float32Array"],
    traffic: 6,
  },
  add: { ...add([N], [N]), traffic: 12 },
  "add broadcast": { ...add([SIDE, SIDE], [SIDE]), traffic: 8 },
  exp: { ...elementwise((t, a) => t.exp(a), Math.exp), tol: 1e-5 },
  tanh: { ...elementwise((t, a) => t.tanh(a), Math.tanh), tol: 1e-5 },
  "sum all": { ...sumAlong([N], 0), run: (t, a) => t.sum(a), tol: 1e-4, traffic: 4 },
  "sum axis 0": { ...sumAlong([SIDE, SIDE], 0), traffic: 4 },
  "sum axis 1": { ...sumAlong([SIDE, SIDE], 1), traffic: 4 },
  "max all": { inputs: [x], run: (t, a) => t.max(a), want: (_, a) => largest(a), size: 1, traffic: 4 },
  "argmax axis 1": {
    inputs: [f32([SIDE, SIDE])],
    run: (t, a) => t.argmax(a, 1),
    want(i, a) {
      const row = a.subarray(i * SIDE, (i + 1) * SIDE);
      return row.indexOf(largest(row));
    },
    size: SIDE,
    types: ["Int32Array", "BigInt64Array"],
    traffic: 4,
  },
  transpose: { ...transpose(SIDE, SIDE), traffic: 8 },
  "matmul 256": matmul([], 256, 256, 256),
  "matmul 1024": { ...matmul([], 1024, 1024, 1024), stride: 257 },
  assignAdd: { ...add([N], [N]), variable: true, run: (t, v, b) => t.assignAdd(v, b), traffic: 12 },
  "random uniform": {
    run: (t) => t.uniform([N], 7),
    accept: distributed(1 / 2, 1 / 3, 1 / 4, 1 / 5),
    traffic: 4,
  },
  "random normal": { run: (t) => t.normal([N], 7), accept: distributed(0, 1, 0, 3), traffic: 4 },
  "tiny add": add([2, 3], [2, 3]),
  "tiny reshape": {
    inputs: [f32([2, 3])],
    run: (t, a) => t.reshape(a, [3, 2]),
    want: (i, a) => a[i],
    size: 6,
    shape: [3, 2],
  },
};
