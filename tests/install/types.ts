// Compiled against the packed declarations, and never run.
import * as tf from "tensorpad";

using a = tf.constant([[1, 2]], { dtype: "int64" });
a.shape satisfies number[];
a.dtype satisfies tf.DType;
a.data<"int64">() satisfies BigInt64Array;
tf.reduceSum(a, 0, { keepdims: true }).item() satisfies bigint;
tf.tidy(() => tf.split(a, 2, { axis: 1 })) satisfies tf.Tensor[];
tf.math.topK(a, 1).indices satisfies tf.Tensor;

const v = new tf.Variable(() => tf.random.normal([2]), { trainable: true });
const tape = new tf.GradientTape({ persistent: true });
const y = tape.record(() => tf.square(v));
v.assignSub(tape.gradient(y, v));
tape.gradient(y, { v, more: [a] }).more[0] satisfies tf.Tensor;

new tf.Graph().asDefault(() => {
  const p = tf.placeholder("float32", [null, 3]);
  new tf.Session().run([p, p], new Map([[p, [[1, 2, 3]]]]))[1] satisfies tf.Tensor;
  tf.variableScope("layer", { reuse: tf.AUTO_REUSE }, () => tf.getVariable("w", [2])) satisfies tf.Variable;
});

export const generator: tf.random.Generator = tf.random.Generator.fromSeed(1);
export const optimizer = new tf.train.GradientDescentOptimizer(0.1);
export const { add, errors, random } = tf;
optimizer.minimize(() => tf.reduceSum(v), { varList: [v] });
new tf.Session() satisfies tf.compat.v1.Session;
a.data<"float32">().buffer satisfies ArrayBuffer;
export const pixels: Uint8Array = y.data();
Object.values(tf.DType) satisfies tf.DType[];
export const shapeOf = (x: unknown) => (tf.isTensor(x) ? x.shape : []);

export function opOf(error: tf.TensorpadError) {
  if (error instanceof tf.errors.ValueError) return null;
  if (error instanceof tf.errors.InvalidArgumentError) error satisfies tf.errors.OpError;
  return error.op;
}

try {
  tf.add(a, 1);
} catch (error) {
  if (error instanceof tf.errors.ValueError && error.fault?.kind === "axis")
    error.fault.axis satisfies number;
}

const rows = tf.RaggedTensor.fromRowLengths([1, 2, 3], [2, 1]);
tf.sqrt(tf.add(1, rows)).toTensor() satisfies tf.Tensor;
tf.concat([rows, rows], 0).rowSplits satisfies tf.Tensor;
tf.reduceSum(rows, 1) satisfies tf.Tensor | tf.RaggedTensor;
tf.ragged.mapFlatValues((values) => tf.cumsum(values), rows);
new tf.GradientTape().gradient(rows, rows) satisfies tf.RaggedTensor | null;
// @ts-expect-error: the result is ragged
tf.sqrt(rows) satisfies tf.Tensor;
// @ts-expect-error: this takes no ragged tensor
tf.transpose(rows);

// @ts-expect-error: no such dtype
tf.zeros([1], "float31");
// @ts-expect-error: no such option
tf.reduceSum(a, { keepDims: true });
// @ts-expect-error: no such mode
tf.pad(a, [[1, 1]], { mode: "MIRROR" });
// @ts-expect-error: the third argument is not the axis
tf.gather(a, [0], 1);
// @ts-expect-error: an operand is missing
tf.add(a);
// @ts-expect-error: tensors come from functions
new tf.Tensor();

export const adam: tf.optimizers.Optimizer = new tf.optimizers.Adam(0.1, { beta1: 0.8, clipnorm: 1 });
adam.learningRate *= 0.5;
adam.minimize(() => tf.reduceSum(v), { v }) satisfies tf.Tensor;
adam.applyGradients([[tape.gradient(y, v), v]]);
// @ts-expect-error: only Adam has this
new tf.optimizers.SGD({ beta1: 0.8 });
// @ts-expect-error: a number has no gradient
adam.minimize(() => 1);

tf.valueAndGrad((x) => x.square())([1, 2]) satisfies [tf.Tensor, tf.Tensor];
tf.valueAndGrad((p: { w: tf.Variable }, n: number) => p.w.multiply(n))({ w: v }, 2)[1].w satisfies tf.Tensor;

export const traced = tf.function((x: tf.Tensor, n: number) => ({ best: tf.argmax(x), v, n }));
traced(y, 1).best.item() satisfies bigint;
traced(y, 1).n satisfies number;
// @ts-expect-error: a variable comes out as its value
traced(y, 1).v.assign(1);
tf.function((x) => x.square(), { inputSignature: [{ shape: [null] }] })([1, 2]) satisfies tf.Tensor;
tf.cond(
  true,
  () => ({ y, n: 1 }),
  () => ({ y: v, n: y }),
).n satisfies tf.Tensor;
tf.cond(
  true,
  () => ({ y }),
  // @ts-expect-error: the branches differ
  () => [y],
);
tf.whileLoop(
  (i) => i.less(3),
  (i, { x }) => [i.add(1), { x: x.square() }],
  [0, { x: v }],
)[1].x satisfies tf.Tensor;
tf.function((x, y) => x.add(y))(y, y) satisfies tf.Tensor;
tf.function((x) => x.square(), { reduceRetracing: true })(y) satisfies tf.Tensor;

interface Weights {
  w: tf.Variable;
  layers: tf.Variable[];
}
declare const weights: Weights;
tf.valueAndGrad((p: Weights) => p.w.square())(weights)[1].layers satisfies tf.Tensor[];
new tf.GradientTape().gradient(y, weights).w satisfies tf.Tensor | null;
tf.nn.batchNormalization(y, y, y, null, null, 1e-3) satisfies tf.Tensor;
