// jax-js consumes its arguments, hence `.ref`. Ops that it builds from several kernels are jitted.
import { defaultDevice, init, jit, numpy as np, random } from "@jax-js/jax";

await init("wasm");
defaultDevice("wasm");
const tanh = jit((x) => np.tanh(x));
const argmax = jit((x, axis) => np.argmax(x, axis), { staticArgnums: [1] });

export default {
  lacks: ["cast f32>f16"], // not on the wasm device
  // blockUntilReady alone leaves constants and views (fill, transpose) unmaterialised, and data()
  // would charge a copy out, so this uses one internal method of the pinned version.
  force(x) {
    x._realizeSource();
    return x.blockUntilReady();
  },
  tensor: (data, shape) =>
    np.array(data, { shape, dtype: data instanceof Int32Array ? np.int32 : np.float32 }),
  read: (x) => x.ref.data(),
  dispose: (x) => x.dispose(),
  fill: (shape, value) => np.full(shape, value, { dtype: np.float32 }),
  cast: (x, dtype) => x.ref.astype(dtype),
  add: (a, b) => np.add(a.ref, b.ref),
  exp: (x) => np.exp(x.ref),
  tanh: (x) => tanh(x.ref),
  sum: (x, axis) => np.sum(x.ref, axis),
  max: (x) => np.max(x.ref),
  argmax: (x, axis) => argmax(x.ref, axis),
  transpose: (x) => np.transpose(x.ref),
  matmul: (a, b) => np.matmul(a.ref, b.ref),
  reshape: (x, shape) => x.ref.reshape(shape),
  uniform: (shape, seed) => random.uniform(random.key(seed), shape),
  normal: (shape, seed) => random.normal(random.key(seed), shape),
  variable: (x) => ({ value: x.ref }),
  value: (v) => v.value,
  assignAdd: (v, y) => {
    v.value = v.value.add(y.ref);
  },
};
