// gzip finds a repeat only within 32 kB, and a near one costs fewer bits. So the order of a module's
// functions changes its gzipped size by several percent.

const CODE_SECTION = 10;
const PHRASE_BYTES = 6;
const WINDOW_BYTES = 28_000;
/** A phrase in more functions than this is always near. */
const COMMON = 60;
/** Functions numbered below this take one byte to call. */
const SHORT_NUMBERS = 128;

/**
 * The module with a name section, whose names sort each function next to those that resemble it.
 * Those with short numbers stay where they are.
 */
export function namedInOrderOfLikeness(wasm, imported) {
  const order = likenessOrder(functionBodies(wasm), SHORT_NUMBERS - imported);
  const names = order.map((index, rank) => [index + imported, String(rank).padStart(6, "0")]);
  const entries = names
    .sort(([a], [b]) => a - b)
    .flatMap(([index, name]) => [...leb(index), ...sized(Buffer.from(name))]);
  const functionNames = [1, ...sized([...leb(names.length), ...entries])];
  return Buffer.concat([wasm, Buffer.from([0, ...sized([...sized(Buffer.from("name")), ...functionNames])])]);
}

const leb = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)]);
const sized = (bytes) => [...leb(bytes.length), ...bytes];

function functionBodies(wasm) {
  let at = 8;
  const readLeb = () => (wasm[at] < 128 ? wasm[at++] : (wasm[at++] & 127) + 128 * readLeb());
  const readSized = () => {
    const length = readLeb();
    at += length;
    return wasm.subarray(at - length, at);
  };
  while (wasm[at++] !== CODE_SECTION) readSized();
  readLeb();
  return Array.from({ length: readLeb() }, readSized);
}

/** Greedily takes the function with most of its phrases among the last few kilobytes taken. */
function likenessOrder(bodies, kept) {
  const phrases = bodies.map((body) => {
    const starts = Array.from({ length: Math.max(body.length - PHRASE_BYTES + 1, 0) }, (_, at) => at);
    return new Set(starts.map((at) => body.readUIntLE(at, PHRASE_BYTES)));
  });
  const uses = new Map();
  for (const [index, own] of phrases.entries()) {
    for (const phrase of own) {
      if (!uses.has(phrase)) uses.set(phrase, { users: [], inWindow: 0 });
      uses.get(phrase).users.push(index);
    }
  }
  const scores = bodies.map(() => 0);
  const slide = (index, change) => {
    for (const phrase of phrases[index]) {
      const use = uses.get(phrase);
      const wasNear = use.inWindow > 0;
      use.inWindow += change;
      if (use.users.length >= COMMON || wasNear === use.inWindow > 0) continue;
      for (const user of use.users) scores[user] += change / Math.sqrt(use.users.length);
    }
  };
  const likeness = (index) => scores[index] / (phrases[index].size + 60);
  const moreAlike = (best, index) => (likeness(index) > likeness(best) ? index : best);
  const waiting = new Set(bodies.keys());
  const order = [];
  for (let oldest = 0, bytes = 0; waiting.size > 0; ) {
    const next = order.length < kept ? order.length : [...waiting].reduce(moreAlike);
    waiting.delete(next);
    order.push(next);
    slide(next, 1);
    for (bytes += bodies[next].length; bytes > WINDOW_BYTES; bytes -= bodies[order[oldest++]].length) {
      slide(order[oldest], -1);
    }
  }
  return order;
}
