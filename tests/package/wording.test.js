// Errors name things as JavaScript spells them, and give JavaScript's way out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { tf } from "./helpers.js";

const x = tf.ones([2]);
const inGraph = (body) => () =>
  new tf.Graph().asDefault(() => body(tf.placeholder("float32"), new tf.Session()));

const AS_INTEGERS =
  'Plain numbers are float32, even whole ones. Use tf.cast(x, "int32"), or make the tensor with { dtype: "int32" }.';
const AS_NUMBERS = 'plain numbers are float32. Use tf.cast(x, "float32").';

const CASES = [
  [() => tf.reduceSum(), "reduceSum() missing 1 required positional argument: 'inputTensor'"],
  [
    () => tf.reduceSum(x, { keep_dims: true }),
    "reduceSum() got an unexpected keyword argument 'keep_dims'. It takes: inputTensor, axis, keepdims, name.",
  ],
  [
    () => x.setShape([2], { dims: 1 }),
    "Tensor.setShape() got an unexpected keyword argument 'dims'. It takes: shape.",
  ],
  [
    () => tf.constant([1, 2], [2]),
    'A dtype is a string, such as "float32". Check the order of the arguments.',
  ],
  [() => tf.zeros(2, 3), 'A dtype is a string, such as "float32". Check the order of the arguments.'],
  [() => x.eval(), "Use toArray() or data()."],
  [() => tf.add(x, null), "None is JavaScript's null."],
  [() => tf.add(x, tf.range(2)), "Convert one with tf.cast."],
  [inGraph((p) => p.eval()), "In JavaScript, that is session.use(fn)."],
  [inGraph((p, session) => session.run(p, [[p, 1]])), "Feeds are a Map from tensors to values."],
  [inGraph((p, session) => session.run(p, { [p]: 1 })), "Feeds are a Map from tensors to values."],
  [inGraph((p, session) => session.run(p, { p: 1 })), "Feeds are a Map from tensors to values."],
  [inGraph(() => tf.placeholder("float32", [-1])), "from 0 up, or null where it is not known."],
  [
    inGraph((_, session) => session.run(new tf.Variable(1))),
    "for a tf.Variable is globalVariablesInitializer().",
  ],
  [() => new tf.GradientTape().watch(x), "The tape is not recording.\nCall watch within the tape's block."],
  [() => tf.assign(x, 1), "is not a variable.\nOnly a variable can be assigned to."],
  [() => tf.zeros([2 ** 30]), "Free the tensors of a loop with tf.tidy or dispose."],
  [() => tf.gather(x, [0], 1), "Give the axis by name: { axis: 1 }."],
  [() => x.gather([0], -1), "Give the axis by name: { axis: -1 }."],
  [() => tf.oneHot(tf.constant([0, 1]), 2), AS_INTEGERS],
  [() => tf.gather(x, tf.constant([0])), AS_INTEGERS],
  [() => tf.reshape(x, tf.constant([2])), AS_INTEGERS],
  [() => tf.reduceMean(tf.equal(x, x)), AS_NUMBERS],
  [() => tf.reduceSum([true]), AS_NUMBERS],
  [() => tf.reduceSum(x, 0, { axis: 0 }), "reduceSum() got multiple values for argument 'axis'"],
];

for (const [call, ending] of CASES) {
  test(ending, () =>
    assert.throws(call, ({ message }) => assert.equal(message.slice(-ending.length), ending) ?? true),
  );
}

test("a user's own names stay as they are", () => {
  assert.throws(() => new tf.Variable([1], { name: "my_weights" }).assign([1, 2]), /my_weights/);
});

test("isTensor answers for anything", () => {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  const cyclic = [];
  cyclic.push(cyclic);
  const others = [undefined, null, [1, undefined], [x], { x }, cyclic, proxy, Symbol(), new tf.Graph()];
  const variable = new tf.Variable(1);
  assert.deepEqual([...others, x, variable].filter(tf.isTensor), [x, variable]);
});

test("a console shows JavaScript's names", () => {
  assert.equal(inspect([new tf.Graph(), tf.reduceSum]), "[ Graph, [Function: reduceSum] ]");
});
