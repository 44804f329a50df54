// The shapes, dtypes and ops that programs have beside the core rows.
import { add, f32, gather, matmul, N, noise, softmax, sort, sum, sumAlong, transpose } from "./data.js";
import { functions } from "./functions.js";
import { resizing } from "./resizing.js";
import { trainingStep } from "./training.js";

const ODD = 1_000_003;
const POINTS = 333_333;
const [IMAGES, PIXELS, CHANNELS] = [7, 224 * 224, 3];

const f64 = (shape, seed = 1) => noise(shape, seed, Float64Array, (u) => 8 * u - 3);
const i32 = (shape, seed = 1) => noise(shape, seed, Int32Array, (u) => 2000 * u - 1000);
const u8 = (shape, seed = 1) => noise(shape, seed, Uint8Array, (u) => 256 * u);

const addOf = (input, Type, traffic) => ({
  inputs: [input([N]), input([N], 2)],
  run: (t, a, b) => t.add(a, b),
  want: (i, a, b) => Type.of(a[i] + b[i])[0],
  types: [Type.name],
  traffic,
});

/** Swaps the two inner groups of axes of each image, which have so many elements each. */
const relayout = (shape, permutation, first, second) => ({
  inputs: [f32(shape)],
  run: (t, a) => t.permute(a, permutation),
  want(i, a) {
    const within = i % (first * second);
    return a[i - within + (within % first) * second + Math.floor(within / first)];
  },
  size: IMAGES * first * second,
  shape: permutation.map((axis) => shape[axis]),
  traffic: 8,
});

const NESTED = [300, 300];

function nested() {
  const { data } = f32(NESTED)();
  return Array.from({ length: NESTED[0] }, (_, row) => [
    ...data.subarray(row * NESTED[1], (row + 1) * NESTED[1]),
  ]);
}

const unchanged = (shape) => ({ inputs: [f32(shape)], want: (i, a) => a[i], size: shape[0] * shape[1] });

export const general = {
  "add odd length": { ...add([ODD], [ODD]), traffic: 11.4 },
  "add [n,3] + [3]": { ...add([POINTS, 3], [3]), traffic: 7.6 },
  "subtract [20000,1,16] - [8,16]": {
    inputs: [f32([20_000, 1, 16]), f32([8, 16], 2)],
    run: (t, a, b) => t.subtract(a, b),
    want: (i, a, b) => Math.fround(a[Math.floor(i / 128) * 16 + (i % 16)] - b[i % 128]),
    size: 20_000 * 128,
    shape: [20_000, 8, 16],
    traffic: 11,
  },
  "sum [n,3] axis 0": { ...sumAlong([POINTS, 3], 0), tol: 1e-3, traffic: 3.8 },
  "sum [n,3] axis 1": { ...sumAlong([POINTS, 3], 1), traffic: 5.1 },
  "sum middle axis": { ...sumAlong([101, 99, 103], 1), traffic: 3.9 },
  "transpose 1001x999": { ...transpose(1001, 999), traffic: 7.6 },
  "images NHWC>NCHW": relayout([IMAGES, 224, 224, CHANNELS], [0, 3, 1, 2], PIXELS, CHANNELS),
  "images NCHW>NHWC": relayout([IMAGES, CHANNELS, 224, 224], [0, 2, 3, 1], CHANNELS, PIXELS),
  "matmul 301x203x255": matmul([], 301, 203, 255),
  "matmul 64 of 48x48": matmul([64], 48, 48, 48),
  "matrix times vector": { ...matmul([], 1000, 1000, 1), traffic: 3.8 },
  "vector times matrix": { ...matmul([], 1, 1000, 1000), traffic: 3.8 },
  "float64 add": addOf(f64, Float64Array, 24),
  "float64 exp": {
    inputs: [f64([N])],
    run: (t, a) => t.exp(a),
    want: (i, a) => Math.exp(a[i]),
    types: ["Float64Array"],
    tol: 1e-6,
    traffic: 16,
  },
  "float64 sum": {
    ...sumAlong([1024, 1024], 1),
    inputs: [f64([1024, 1024])],
    types: ["Float64Array"],
    tol: 1e-12,
    traffic: 8,
  },
  "float64 matmul 256": { ...matmul([], 256, 256, 256, f64), types: ["Float64Array"], tol: 1e-10 },
  "int32 add": addOf(i32, Int32Array, 12),
  "int32 sum": {
    inputs: [i32([N])],
    run: (t, a) => t.sum(a),
    want: (_, a) => sum(N, (k) => a[k]),
    size: 1,
    types: ["Int32Array", "BigInt64Array", "Float32Array"],
    traffic: 4,
  },
  "uint8 add": addOf(u8, Uint8Array, 3),
  "cast u8>f32": { inputs: [u8([N])], run: (t, a) => t.cast(a, "float32"), want: (i, a) => a[i], traffic: 5 },
  ...functions,
  "softmax 1000 classes": { ...softmax(1000, 1000), traffic: 7.6 },
  "softmax 10 classes": { ...softmax(100_000, 10), traffic: 7.6 },
  "concat axis 1": {
    inputs: [f32([1000, 500]), f32([1000, 500], 2)],
    run: (t, a, b) => t.concat([a, b], 1),
    want: (i, a, b) => (i % 1000 < 500 ? a : b)[Math.floor(i / 1000) * 500 + (i % 500)],
    size: 1e6,
    traffic: 7.6,
  },
  "gather rows": { ...gather(10_000, 100, 10_000), traffic: 7.6 },
  ...resizing,
  "sort 100,000": sort(100_000),
  "from nested arrays": {
    ...unchanged(NESTED),
    plain: nested,
    run: (t, rows) => t.fromNested(rows),
    shape: NESTED,
  },
  "to nested arrays": {
    ...unchanged(NESTED),
    run: (t, a) => t.toNested(a),
    readsBack: (rows) => Float32Array.from(rows.flat()),
  },
  "to a typed array": {
    ...unchanged([1024, 1024]),
    run: (t, a) => t.copyOut(a),
    readsBack: (data) => data,
    traffic: 8,
  },
  "training step": trainingStep,
};
