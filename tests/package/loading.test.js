import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const entry = import.meta.resolve("tensorpad");
const freshCopy = (name) => import(`${entry}?${name}`);

test("a call before ready() says what to do", async () => {
  const tf = await freshCopy("early");
  assert.throws(() => tf.constant(1), { name: "RuntimeError", message: /await tf\.ready\(\)/ });
  await Promise.all([tf.ready(), tf.ready()]);
  assert.equal(tf.constant(1).item(), 1);
});

test("a runtime without SIMD128 is told so", async (context) => {
  const tf = await freshCopy("simd");
  context.mock.method(WebAssembly, "validate", () => false);
  await assert.rejects(tf.ready(), { name: "RuntimeError", message: /SIMD128/ });
});

test("a failed load names the file, and can be tried again", async () => {
  const tf = await freshCopy("missing");
  await assert.rejects(tf.ready({ wasm: new URL("missing.wasm", entry) }), /Could not load .*missing\.wasm/);
  await tf.ready({ wasm: readFileSync(new URL(import.meta.resolve("tensorpad/tensorpad.wasm"))) });
  assert.equal(tf.constant(1).item(), 1);
});

test("in Node, the core may be given by its path", async () => {
  const path = fileURLToPath(import.meta.resolve("tensorpad/tensorpad.wasm"));
  for (const wasm of [path, relative(".", path)]) {
    const tf = await freshCopy(encodeURIComponent(wasm));
    await assert.rejects(tf.ready({ wasm: `${wasm}.missing` }), /no such file/);
    await tf.ready({ wasm });
    assert.equal(tf.constant(1).item(), 1);
  }
});

test("after a crash, calls say so and cleaning up stays quiet", async (context) => {
  const tf = await freshCopy("crash");
  const { instantiate } = WebAssembly;
  let trap;
  context.mock.method(WebAssembly, "instantiate", async (...args) => {
    const { exports } = (await instantiate(...args)).instance;
    const invoke = (...request) => (trap ? assert.fail(trap) : exports.invoke(...request));
    return { instance: { exports: { ...exports, invoke } } };
  });
  await tf.ready();
  const crashInTidy = () => {
    const x = tf.constant(1);
    trap = new WebAssembly.RuntimeError("unreachable");
    tf.identity(x);
  };
  const isCrash = (error) =>
    /has crashed.*restart/.test(error.message) &&
    error.cause === trap &&
    !(error instanceof tf.TensorpadError);
  assert.throws(() => tf.tidy(crashInTidy), isCrash);
  assert.throws(() => tf.constant(1), isCrash);
});
