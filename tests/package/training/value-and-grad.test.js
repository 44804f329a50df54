import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertTensor, tf } from "../helpers.js";

test("the gradient has the argument's structure, and nothing else is left behind", () => {
  const [shared, v] = [tf.constant(2), new tf.Variable([1, 2, 3])];
  const f = ({ pair: [a, b], v }, scale) =>
    tf.add(tf.multiply(tf.multiply(a, scale), tf.square(b)), tf.gather(v, 1));
  const before = tf.memory();
  const result = tf.valueAndGrad(f)({ v, pair: [shared, shared] }, 10);
  assert.equal(JSON.stringify(result), '[82,{"v":[0,1,0],"pair":[40,80]}]');
  assert.ok(result[1].v instanceof tf.Tensor);
  tf.dispose(result);
  assert.deepEqual(tf.memory(), before);
});

test("it nests, and works within and around a tf.function", () => {
  const slope = (f) => (x) => tf.valueAndGrad(f)(x)[1];
  const cube = (x) => tf.pow(x, 3);
  assertTensor(slope(slope(cube))(2), "float32", 12);
  assertTensor(slope((x) => slope((y) => tf.multiply(x, y))(x))(5), "float32", 1);
  assertTensor(slope(tf.function(cube))([1, 2]), "float32", [3, 12]);
  assertTensor(tf.function(slope(cube))(Float64Array.of(2)), "float64", [12]);
});

test("where there is no gradient, it names the place and the cause", () => {
  const [x, whole, v] = [tf.constant(1.5), tf.constant(1, "int32"), new tf.Variable(0)];
  const cases = [
    [(x) => tf.square(x), whole, /for x: it is int32/],
    [(x) => tf.constant(x.item()), x, /did not compute its result from it/],
    [({ a }) => tf.square(a), { a: x, b: [x] }, /for x\.b\[0\]: the function did not/],
    [(x) => tf.cast(tf.greater(x, 0), "float32"), x, /through Greater, whose result is bool/],
    [(x) => tf.stopGradient(x), x, /through StopGradient/],
    [(x) => tf.round(x), x, /round/i],
    [(x) => v.assign(x), x, /an assignment to a variable/],
  ];
  for (const [f, argument, cause] of cases) {
    for (const wrap of [(f) => f, tf.function].slice(0, String(f).includes("item") ? 1 : 2))
      assert.throws(() => wrap(tf.valueAndGrad(f))(argument), { name: "ValueError", message: cause });
  }
  assertRefused(() => tf.valueAndGrad(tf.floor)(x), "ValueError", /no gradient/);
  assertRefused(() => tf.valueAndGrad(() => 1)(x), "TypeError", /returns a tensor/);
});
