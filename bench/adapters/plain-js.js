// The loops that someone would write by hand, for just the benchmark's shapes. Not a library peer.
const types = { float32: Float32Array, int32: Int32Array, float16: Float16Array };
const make = (shape, Type = Float32Array) => ({ shape, data: new Type(shape.reduce((a, b) => a * b, 1)) });

export default {
  tensor: (data, shape) => ({ data, shape }),
  read: (x) => x.data,
  dispose: (x) => {
    globalThis.sink = x;
  }, // so the JIT cannot drop the result
  fill: (shape, value) => ({ shape, data: make(shape).data.fill(value) }),
  cast: ({ data, shape }, dtype) => ({ shape, data: new types[dtype](data) }),
  add({ data: a, shape }, { data: b }) {
    const out = make(shape),
      o = out.data,
      n = b.length;
    for (let i = 0; i < o.length; i += n) for (let j = 0; j < n; j++) o[i + j] = a[i + j] + b[j];
    return out;
  },
  exp({ data: a, shape }) {
    const out = make(shape),
      o = out.data;
    for (let i = 0; i < o.length; i++) o[i] = Math.exp(a[i]);
    return out;
  },
  tanh({ data: a, shape }) {
    const out = make(shape),
      o = out.data;
    for (let i = 0; i < o.length; i++) o[i] = Math.tanh(a[i]);
    return out;
  },
  sum({ data: a, shape }, axis) {
    const [m, n] = axis === undefined ? [1, a.length] : shape;
    const out = make([axis === 0 ? n : m]),
      o = out.data;
    if (axis === 0) for (let i = 0; i < m; i++) for (let j = 0; j < n; j++) o[j] += a[i * n + j];
    else
      for (let i = 0; i < m; i++) {
        let total = 0;
        for (let j = 0; j < n; j++) total += a[i * n + j];
        o[i] = total;
      }
    return out;
  },
  max({ data: a }) {
    let best = a[0];
    for (let i = 1; i < a.length; i++) if (a[i] > best) best = a[i];
    return { shape: [], data: Float32Array.of(best) };
  },
  argmax({ data: a, shape: [m, n] }) {
    const out = make([m], Int32Array),
      o = out.data;
    for (let i = 0; i < m; i++) {
      let best = a[i * n];
      for (let j = 1; j < n; j++)
        if (a[i * n + j] > best) {
          best = a[i * n + j];
          o[i] = j;
        }
    }
    return out;
  },
  transpose({ data: a, shape: [m, n] }) {
    const out = make([n, m]),
      o = out.data;
    for (let j = 0; j < n; j++) for (let i = 0; i < m; i++) o[j * m + i] = a[i * n + j];
    return out;
  },
  matmul({ data: a, shape: [m, depth] }, { data: b, shape: [, n] }) {
    const out = make([m, n]),
      o = out.data;
    for (let i = 0; i < m; i++)
      for (let k = 0; k < depth; k++) {
        const s = a[i * depth + k];
        for (let j = 0; j < n; j++) o[i * n + j] += s * b[k * n + j];
      }
    return out;
  },
  reshape: ({ data }, shape) => ({ data, shape }),
  uniform(shape) {
    // Math.random takes no seed
    const out = make(shape),
      o = out.data;
    for (let i = 0; i < o.length; i++) o[i] = Math.random();
    return out;
  },
  normal(shape) {
    const out = make(shape),
      o = out.data;
    for (let i = 0; i < o.length; i += 2) {
      const radius = Math.sqrt(-2 * Math.log(1 - Math.random())),
        angle = 2 * Math.PI * Math.random();
      o[i] = radius * Math.sin(angle);
      o[i + 1] = radius * Math.cos(angle);
    }
    return out;
  },
  variable: ({ data, shape }) => ({ data: data.slice(), shape }),
  value: (v) => v,
  assignAdd({ data: v }, { data: y }) {
    for (let i = 0; i < v.length; i++) v[i] += y[i];
  },
};
