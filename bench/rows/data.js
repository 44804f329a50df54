// Seeded inputs, and the kinds of row that more than one group has.
export const SIDE = 1024;
export const N = SIDE * SIDE;

export const count = (shape) => shape.reduce((a, b) => a * b, 1);

/** A maker of an input whose elements are `scale` of uniform numbers. */
export const noise = (shape, seed, Type, scale) => () => {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return { shape, data: new Type(count(shape)).map(() => scale(next())) };
};

export const f32 = (shape, seed = 1) => noise(shape, seed, Float32Array, (u) => 8 * u - 3);

export function sum(n, term) {
  let total = 0;
  for (let k = 0; k < n; k++) total += term(k);
  return total;
}

export const largest = (values) => values.reduce((a, b) => Math.max(a, b));

/** Computes a whole reference once, for rows whose elements cannot be found one by one. */
export function whole(compute) {
  let values;
  return (i, ...inputData) => {
    values ??= compute(...inputData);
    return values[i];
  };
}

/** Adds a right operand that repeats along the left one's leading axes. */
export const add = (left, right) => ({
  inputs: [f32(left), f32(right, 2)],
  run: (t, a, b) => t.add(a, b),
  want: (i, a, b) => Math.fround(a[i] + b[i % b.length]),
  size: count(left),
});

export function sumAlong(shape, axis) {
  const [length, inner] = [shape[axis], count(shape.slice(axis + 1))];
  return {
    inputs: [f32(shape)],
    run: (t, a) => t.sum(a, axis),
    want: (i, a) => sum(length, (k) => a[(Math.floor(i / inner) * length + k) * inner + (i % inner)]),
    size: count(shape) / length,
    tol: 1e-5,
  };
}

export const transpose = (rows, columns) => ({
  inputs: [f32([rows, columns])],
  run: (t, a) => t.transpose(a),
  want: (i, a) => a[(i % rows) * columns + Math.floor(i / rows)],
  size: rows * columns,
});

export const matmul = (batch, rows, depth, columns, input = f32) => ({
  inputs: [input([...batch, rows, depth]), input([...batch, depth, columns], 2)],
  run: (t, a, b) => t.matmul(a, b),
  want(i, a, b) {
    const [row, matrix] = [Math.floor(i / columns), Math.floor(i / (rows * columns))];
    return sum(depth, (k) => a[row * depth + k] * b[(matrix * depth + k) * columns + (i % columns)]);
  },
  size: count(batch) * rows * columns,
  tol: 1e-3,
});

export const softmax = (rows, classes) => ({
  inputs: [f32([rows, classes])],
  run: (t, a) => t.softmax(a),
  want: whole((a) => {
    const totals = Array.from({ length: rows }, (_, row) =>
      sum(classes, (k) => Math.exp(a[row * classes + k])),
    );
    return a.map((logit, i) => Math.exp(logit) / totals[Math.floor(i / classes)]);
  }),
  size: rows * classes,
  tol: 1e-6,
});

export const sort = (length) => ({
  inputs: [f32([length])],
  run: (t, a) => t.sort(a),
  want: whole((a) => a.toSorted()),
  size: length,
});

export function gather(length, width, picks) {
  return {
    inputs: [f32([length, width]), noise([picks], 4, Int32Array, (u) => u * length)],
    run: (t, a, indices) => t.gather(a, indices),
    want: (i, a, indices) => a[indices[Math.floor(i / width)] * width + (i % width)],
    size: picks * width,
  };
}
