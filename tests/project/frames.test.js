import assert from "node:assert/strict";
import { test } from "node:test";
import binaryen from "binaryen";
import { withUniformFrames } from "../../tools/build/frames.js";

const TOP = 4096;
const enter =
  "(global.set $__stack_pointer (local.tee 1 (i32.sub (global.get $__stack_pointer) (i32.const 16))))";
const leave = "(global.set $__stack_pointer (i32.add (local.get 1) (i32.const 16)))";
const slot = "(i32.add (local.get 1) (i32.const 8))";

/** Rewrites a function of one parameter. Its local 1 is the frame, and 2 and 3 are free. */
function rewritten(body) {
  const module = binaryen.parseText(`(module
    (memory 1) (global $__stack_pointer (export "top") (mut i32) (i32.const ${TOP}))
    (func (export "run") (param i32) (result i32) (local i32 i32 i32) ${body}))`);
  const wasm = withUniformFrames(binaryen, module).emitBinary();
  const { run, top } = new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports;
  return (argument) => {
    const result = run(argument);
    assert.equal(top.value, TOP);
    return result;
  };
}

test("a small frame takes the common size, and keeps its values", () => {
  const store = `${enter} (local.set 2 ${slot}) (i32.store (local.get 2) (local.get 0))`;
  assert.equal(rewritten(`${store} (local.set 3 (i32.load (local.get 2))) ${leave} (local.get 3)`)(7), 7);
  assert.equal(rewritten(`${store} ${leave} (local.get 2)`)(7), TOP - 256 + 8);
});

test("a frame that is read after it is left stays as it is", () => {
  const run = rewritten(`${enter} (i32.store (local.get 1) (local.get 0)) ${leave} (i32.load (local.get 1))`);
  assert.equal(run(7), 7);
});

test("an address that only one branch takes is null after the other", () => {
  const maybe = `(if (local.get 0) (then (local.set 2 ${slot})))`;
  const run = rewritten(`${enter} ${maybe} (local.set 3 (i32.eqz (local.get 2))) ${leave} (local.get 3)`);
  assert.deepEqual([run(0), run(1)], [1, 0]);
});
