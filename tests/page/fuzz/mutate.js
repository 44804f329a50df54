// Seeded changes to an input. Inputs are strings of bytes, as Latin-1 reads them.

/** Gives whole numbers below a bound, always the same ones for a seed. */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    return (Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39) >>> 8) % bound;
  };
}

export const pick = (random, items) => items[random(items.length)];
export const utf8 = (text) => Buffer.from(text).toString("latin1");

const WORDS = [
  ..."\0\t\n\r \"'`\\#%*,.:;|-+_()[]{}<>0179aeEx\xff",
  ...["\r\n", "\n\n", '\\"', '"""', "-1", "1e999", "4294967296", "9".repeat(25), "nan", "None", "__proto__"],
  ...["\ufeff", "\u2028", "é", "😀", "−"].map(utf8),
];
const ODD_VALUES = [null, true, 0, -1, 1.5, 2 ** 53, "", "x", '"); x("', "constructor", [], [[]], [0], {}];
/** Enough for a reader that takes quadratic time to stand out. */
const LONG_RUN = 100_000;

function changeBytes(text, random, { seeds, words = [], longRun = LONG_RUN }) {
  const at = random(text.length + 1);
  const [before, part] = [text.slice(0, at), text.slice(at, at + 1 + random(1 + random(16)))];
  const after = text.slice(at + part.length);
  const word = () => pick(random, words.length > 0 && random(2) ? words : WORDS);
  if (random(60) === 0) {
    const unit = random(2) ? part || " " : word() + (random(2) ? word() : "");
    return before + unit.repeat(Math.ceil(longRun / unit.length)) + after;
  }
  return pick(random, [
    () => before + after,
    () => before + word() + after,
    () => before + word() + part + after,
    () => before + word() + part + after,
    () => before + part + part + after,
    () => before + String.fromCharCode(random(256)) + text.slice(at + 1),
    () => before + pick(random, seeds).slice(random(text.length + 1)),
  ])();
}

/** Changes one value and leaves the JSON valid, so that the change gets past the first check. */
function changeJson(text, random, target) {
  const root = [JSON.parse(text)];
  const places = [[root, 0]];
  for (const [owner, key] of places) {
    const value = owner[key];
    if (value && typeof value === "object")
      for (const inner of Object.keys(value)) places.push([value, inner]);
  }
  const [owner, key] = pick(random, places);
  const [other, otherKey] = pick(random, places);
  owner[key] =
    typeof owner[key] === "string" && random(3)
      ? changeBytes(owner[key], random, target)
      : pick(random, [pick(random, ODD_VALUES), structuredClone(other[otherKey]), undefined]);
  return JSON.stringify(root[0]) ?? "";
}

export function mutated(random, target) {
  let text = pick(random, target.seeds);
  const change = target.isJson && random(4) ? changeJson : changeBytes;
  for (let count = 1 + random(4); count > 0 && text; count--) text = change(text, random, target);
  return text;
}
