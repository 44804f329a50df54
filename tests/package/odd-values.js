// Arguments that are hard to read.

export function cyclic() {
  const array = [1];
  array.push(array);
  return array;
}

export const deep = (levels) => Array.from({ length: levels }).reduce((inner) => [inner], 1);

/** 2^levels elements in a few bytes, since the two halves of each array are one array. */
export const shared = (element, levels) =>
  Array.from({ length: levels }).reduce((half) => [half, half], element);

export function detached() {
  const data = new Float32Array(4);
  structuredClone(data.buffer, { transfer: [data.buffer] });
  return data;
}

export const throwing = (target, key) =>
  Object.defineProperty(target, key, {
    enumerable: true,
    get() {
      throw new Error("from a getter");
    },
  });

/** Throws at any touch, even `Array.isArray`. */
export function revoked() {
  const { proxy, revoke } = Proxy.revocable([], {});
  revoke();
  return proxy;
}
