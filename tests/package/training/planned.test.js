// A traced function joins element-wise ops, folds constants and updates variables in place. None of that may show.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { tf } from "../helpers.js";

const MAPS = [tf.nn.relu, tf.tanh, tf.sigmoid, tf.square, tf.sqrt, tf.negative, tf.exp, tf.math.log];
const ZIPS = [tf.add, tf.subtract, tf.multiply, tf.divide, tf.maximum, tf.minimum, tf.math.squaredDifference];

const reluGradient = (x, upstream) => {
  const tape = new tf.GradientTape();
  const y = tape.record(() => {
    tape.watch(x);
    return tf.nn.relu(x).multiply(upstream);
  });
  return tape.gradient(y, x);
};

/** Each takes two earlier values and a variable. */
const STEPS = [
  ...MAPS.map((map) => (x) => map(x)),
  ...ZIPS.flatMap((zip) => [
    (x, y) => zip(x, y),
    (x, y) => zip(y, x),
    (x) => zip(x, tf.sqrt(tf.constant(2))),
  ]),
  (x, y) => tf.nn.biasAdd(x, y),
  (x) => tf.reverse(x, x.rank > 0 ? [0] : []),
  reluGradient,
  (_x, _y, variable) => variable.readValue(),
  (x, _y, variable) => x.subtract(variable),
  ...["assignAdd", "assignSub", "assign"].map((update) => (x, y, variable) => {
    variable[update](x);
    return y;
  }),
];

// Long enough for a chain, with rows that do and do not divide a piece, and two that a chain must leave alone.
const SHAPES = [
  [64, 128],
  [1000, 7],
  [8, 3001],
  [2, 24, 100],
  [1, 4096],
  [4200, 1],
  [67, 67],
  [3, 4],
];

const programs = fc.record({
  shape: fc.constantFrom(...SHAPES),
  // Most steps go on from the latest value, which makes long chains.
  steps: fc.array(
    fc.tuple(fc.nat(STEPS.length - 1), fc.constantFrom(0, 0, 0, 0, 1, 2), fc.nat(50), fc.nat(1)),
    { minLength: 2, maxLength: 45, size: "max" },
  ),
});

function inputsOf(shape) {
  const drawn = (dims, seed) => tf.random.statelessNormal(dims, [seed, 1]);
  const odd = tf.where(drawn(shape, 5).greater(0), tf.constant(-0), drawn(shape, 6).multiply(60));
  return [drawn([], 1), drawn([1, 1], 2), drawn(shape.slice(-1), 3), odd, drawn(shape, 4)];
}

/** The steps that suit their operands' shapes, as a function. */
function functionOf({ shape, steps }, variables) {
  return (...inputs) => {
    const values = [...inputs];
    for (const [kind, back, other, variable] of steps) {
      try {
        values.push(STEPS[kind](values.at(-1 - back), values[other % values.length], variables[variable]));
      } catch (error) {
        assert.match(error.message, /shape|dimension|rank|2D|1D|biases/i, `${shape}`);
      }
    }
    return [values.at(-1), values[steps[0][2] % values.length]];
  };
}

/** NaN's own bits are free. */
const contents = (tensors) =>
  tensors.map((it) => [it.shape, it.data().map((x) => (Number.isNaN(x) ? NaN : x))]);

test("a traced function gives the bits of its ops, one by one, in its results and its variables", () => {
  const outcomeOf = (program, wrap) =>
    tf.tidy(() => {
      const inputs = inputsOf(program.shape);
      const variables = inputs.slice(-2).map((value) => new tf.Variable(value.add(1)));
      const f = wrap(functionOf(program, variables));
      const readEarlier = variables[0].readValue();
      const outcome = contents([...f(...inputs), ...f(...inputs), ...variables, readEarlier, ...inputs]);
      for (const held of [...variables, f]) held.dispose?.();
      return outcome;
    });
  const agree = (program) =>
    assert.deepEqual(
      outcomeOf(program, tf.function),
      outcomeOf(program, (f) => f),
    );
  fc.assert(fc.property(programs, agree), { seed: 17, numRuns: 150 });
});

test("shapes that clash within a chain fail at their op, after the effects before it and before those after it", () => {
  const count = new tf.Variable(0);
  const open = { shape: [null] };
  const f = tf.function(
    (x, y) => {
      count.assignAdd(1);
      const sum = x.square().add(y);
      count.assignAdd(10);
      return sum.sqrt();
    },
    { inputSignature: [open, open] },
  );
  assert.throws(() => f(tf.ones([8192]), tf.ones([4096])), /\[8192\] vs\. \[4096\]/);
  assert.equal(count.item(), 1);
});

test("a chain that does not fit its variable leaves it as it was", () => {
  const variable = new tf.Variable(tf.ones([4096]));
  const f = tf.function((x) => void variable.assignAdd(x.square()), { inputSignature: [{ shape: [null] }] });
  assert.throws(() => f(tf.ones([8192])), /shapes must be equal/);
  assert.equal(variable.reduceSum().item(), 4096);
});

test("each call gives a constant result as a tensor of its own", () => {
  const f = tf.function(() => tf.constant(2).add(1));
  const [watched, other] = [f(), f()];
  const tape = new tf.GradientTape();
  const product = tape.record(() => {
    tape.watch(watched);
    return watched.multiply(other);
  });
  assert.equal(tape.gradient(product, watched).item(), 3);
});
