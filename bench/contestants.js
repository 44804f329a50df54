// Each name has an adapter of its own in adapters/, and for the general rows one in adapters/general/.
export const PRODUCT = "tensorpad";
export const PEERS = ["tfjs-wasm", "tfjs-cpu", "jax-js", "numpy-ts"];
export const LIBRARIES = [...PEERS, PRODUCT];

/** Who runs each group of rows. `plain-js` and `copy` are yardsticks, and never count as the fastest peer. */
export const CONTESTANTS = {
  core: [...LIBRARIES, "plain-js", "copy"],
  general: [...LIBRARIES, "copy"],
  networks: ["tfjs-wasm", "tfjs-cpu", PRODUCT, "copy"],
  classifiers: ["tfjs-wasm", "tfjs-cpu", "jax-js", PRODUCT, "copy"],
};

/** The address of a contestant's bundle, which is also its path in adapters/. */
export const adapterOf = (name, group) =>
  group !== "core" && name !== "copy" ? `/general/${name}.js` : `/${name}.js`;
