// The memory yardstick: a native copy, into a preallocated buffer, whose bytes read plus bytes
// written equal the row's. Not a library peer.
export default {
  baseline({ traffic }) {
    if (!traffic) return undefined;
    const from = new Uint8Array(traffic * 2 ** 19).fill(1),
      to = new Uint8Array(from.length);
    return () => to.set(from);
  },
};
