// Damaged requests, written straight into the core's memory. docs/boundary.md describes the cells.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import initialize from "../../build/wasm/tensorpad.js";

const [NONE, INT, NUMBER, COMPLEX, TEXT, BYTES, LIST, TUPLE, DICT, ARRAY] = [1, 3, 5, 6, 7, 8, 9, 10, 11, 12];
const [DTYPE, SHAPE, SLICE, FOREIGN, SOURCE, KEYWORDS, ERROR, SUBSCRIPT] = [13, 14, 15, 17, 18, 19, 20, 22];
const CALLABLE = 23;
const [FLOAT32, STRING] = [1, 7];
const EDGES = [0, 1, 2, 16, 255, 0x107, 2 ** 28, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1];

const core = await initialize({
  module_or_path: readFileSync(new URL("../../build/wasm/tensorpad_bg.wasm", import.meta.url)),
});

let state = Number(process.env.FUZZ_SEED ?? 1);
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}
const pick = (choices) => choices[below(choices.length)];

const cell = (tag, a = 0, b = 0, c = 0) => [tag, a, b, c];
const int = (value) => cell(INT, 0, value);
function text(tag, content) {
  const bytes = new Uint8Array(Math.ceil(content.length / 16) * 16);
  new TextEncoder().encodeInto(content, bytes);
  return [...cell(tag, content.length), ...new Uint32Array(bytes.buffer)];
}

function value(depth) {
  const values = (count) => Array.from({ length: count }, () => value(depth - 1)).flat();
  const count = below(4);
  const leaves = [
    () => cell(pick([NONE, INT, NUMBER, DTYPE]), 1, below(5)),
    () => text(pick([TEXT, BYTES, SOURCE, SUBSCRIPT]), pick(["1:2", "-1", "..."])),
    () => [...cell(COMPLEX), ...int(1), ...int(2)],
    () => [...cell(SHAPE), ...cell(LIST, 1), ...int(3)],
    () => [...cell(ARRAY, FLOAT32, 2), ...int(2), ...int(2)],
    () => [...cell(ARRAY, STRING, 1), ...int(1), ...text(BYTES, "a")],
  ];
  const nests = [
    () => [...cell(pick([LIST, TUPLE]), count), ...values(count)],
    () => [...cell(DICT, count), ...values(2 * count)],
    () => [...cell(SLICE), ...values(3)],
    () => [...cell(pick([FOREIGN, CALLABLE])), ...values(2)],
  ];
  return pick(depth > 0 && below(3) > 0 ? nests : leaves)();
}

/** The cell after the reply's header. */
function send(number, words) {
  const address = core.reserve(4 * words.length) >>> 0;
  new Uint32Array(core.memory.buffer, address, words.length).set(words);
  const reply = core.invoke(number, 4 * words.length) >>> 0;
  return new Uint32Array(core.memory.buffer, reply + 16, 4);
}

test("a damaged request is answered or refused, and the core goes on", () => {
  const find = () => send(0, text(TEXT, "core.repr"))[2];
  const repr = find();
  const rounds = 5000 * Number(process.env.FUZZ_TIMES ?? 1);
  let refused = 0;
  let held = 0;
  for (let round = 0; round < rounds; round++) {
    const words = below(4) > 0 ? value(3) : [...cell(KEYWORDS, 1), ...text(TEXT, "value"), ...value(2)];
    for (let change = below(3); change > 0; change--) {
      words[below(words.length)] = below(2) > 0 ? pick(EDGES) : below(48);
    }
    for (let staged = below(3); staged > 0; staged--) core.stage(16);
    for (let lent = below(2); lent > 0; lent--) {
      held++;
      core.lend(() => held--, null);
    }
    assert.doesNotThrow(() => {
      if (send(repr, words)[0] === ERROR) refused++;
    }, `round ${round}: ${words}`);
  }
  assert.ok(refused > rounds / 10 && refused < rounds * 0.9, `${refused} of ${rounds} were refused`);
  assert.equal(find(), repr);
  assert.equal(held, 0, "the core lets go of each function once");
});

// This leaves the core in no known state, so it comes last.
test("a panic says what and where, on the console and in its exception", (context) => {
  const logged = context.mock.method(console, "error", () => {});
  let thrown;
  core.report_panics();
  // The core cannot be called while it lets go of a function.
  core.lend(() => {
    try {
      core.reserve(16);
    } catch (error) {
      thrown = error;
    }
  }, null);
  core.discard();
  assert.match(thrown.message, /^panicked at \S+\.rs:\d+:\d+:\n.*borrowed/);
  assert.deepEqual(logged.mock.calls[0].arguments, [thrown.message]);
});
