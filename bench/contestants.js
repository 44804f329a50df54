// Each name has an adapter of its own in adapters/, and for the general rows one in adapters/general/.
export const PRODUCT = "tensorpad";
export const PEERS = ["tfjs-wasm", "tfjs-cpu", "jax-js", "numpy-ts"];
export const LIBRARIES = [...PEERS, PRODUCT];

/** The product without relaxed SIMD, and the checkout that `--earlier` names. */
export const [PLAIN, EARLIER] = ["plain-simd", "earlier"];

/** Who runs each group of rows. Those after the product are yardsticks, and never count as the fastest peer. */
export const contestantsOf = ({ earlier }) => ({
  core: [...LIBRARIES, PLAIN, ...(earlier ? [EARLIER] : []), "plain-js", "copy"],
  general: [...LIBRARIES, PLAIN, "copy"],
  networks: ["tfjs-wasm", "tfjs-cpu", PRODUCT, PLAIN, "copy"],
  classifiers: ["tfjs-wasm", "tfjs-cpu", "jax-js", PRODUCT, PLAIN, "copy"],
});

/** The address of a contestant's bundle, which is also its path in adapters/. */
export const adapterOf = (name, group) =>
  group !== "core" && name !== "copy" ? `/general/${name}.js` : `/${name}.js`;
