// What the types say of dtypes. Compiled against the packed declarations, and never run.
import * as tf from "tensorpad";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** Gives the value no type to infer from, as `satisfies` would. */
declare function typeOf<Actual>(value: Actual): { is<Expected>(same: Same<Actual, Expected>): void };

const x = tf.constant([1, 5, 2]);
const v = new tf.Variable(x);
const best = tf.argmax(x);
declare const anything: ReturnType<typeof JSON.parse>;

typeOf(best.item()).is<bigint>(true);
typeOf(x.argmax().reshape([-1]).add(1).at(0).item()).is<bigint>(true);
typeOf(tf.reduceSum(tf.stack([best, best])).item()).is<bigint>(true);
typeOf(tf.tidy(() => tf.unstack(best))[0].item()).is<bigint>(true);
typeOf(tf.constant([1n]).item()).is<bigint>(true);
typeOf(tf.where(x.greater(1)).item()).is<bigint>(true);
typeOf(tf.random.categorical(x, 1).item()).is<bigint>(true);
typeOf(tf.zeros([1], { dtype: tf.uint64 }).item()).is<bigint>(true);
typeOf(new tf.Variable(0, { dtype: "int64" }).item()).is<bigint>(true);
typeOf(tf.add(new tf.Variable(best), 1).item()).is<bigint>(true);
typeOf(new tf.Variable(0).item()).is<number>(true);
typeOf(tf.random.Generator.fromSeed(1).state.item()).is<bigint>(true);
typeOf(tf.equal(x, 1).item()).is<boolean>(true);
typeOf(tf.constant("a").item()).is<string>(true);
typeOf(tf.argmax(x, { outputType: "int32" }).item()).is<number>(true);
typeOf(best.cast("float32").item()).is<number>(true);
typeOf(best.divide(2).item()).is<number>(true);
typeOf(tf.where(x.greater(1), x, 0).item()).is<number>(true);
typeOf(tf.cast(best, x.dtype).item()).is<number>(true);
typeOf(tf.constant([]).item()).is<number>(true);
typeOf(tf.constant(anything).item()).is<number>(true);
typeOf(tf.add(anything, 1).item()).is<number>(true);
typeOf(tf.cast(x, anything).item()).is<number>(true);
typeOf(v.matmul(x).add(v).relu().item()).is<number>(true);
typeOf(x.cast("int32").data()).is<Int32Array<ArrayBuffer>>(true);
typeOf(best.data()).is<BigInt64Array<ArrayBuffer>>(true);
typeOf(x.data<"int64">()).is<BigInt64Array<ArrayBuffer>>(true);
typeOf(x.item<bigint>()).is<bigint>(true);

// @ts-expect-error: a BigInt never equals a number
best.item() === 1;
// @ts-expect-error: it is a BigInt
best.item() satisfies number;
// @ts-expect-error: they are BigInts
best.toArray() satisfies number[];
// @ts-expect-error: they are BigInts
best.data() satisfies Int32Array;
// @ts-expect-error: the second argument is not the axis
x.gather([0], 1);

// Where a result goes still tells its type.
export const bigs: bigint[] = best.toArray();
export const rows: number[][] = x.toArray();
export const moreRows = tf.zeros([2, 2]).toArray() as number[][];
export const big: bigint = v.item();
export const floats: Float32Array = x.data();
export const bytes = [new Uint8ClampedArray(x.data()), new Float64Array(v.data())];
export const numbers: number[] = Array.from(x.data());

// Carrying a dtype gets in the way of no right program.
let changing = tf.equal(x, 1);
changing = tf.cast(changing, "float32");
changing = tf.exp(changing);
changing = v;
export const asNumber: number = changing.item();
export const variables: tf.Variable[] = [v, new tf.Variable(best)];
export const tensors: tf.Tensor[] = [best, x, v];
typeOf([best, x][1].item()).is<number>(true);
typeOf([best, tf.zeros([])][1].item()).is<number | bigint>(true);
for (const tensor of Object.values({ best, x, v })) tensor.reduceSum().toArray();
export const plusOne = <T extends tf.Tensor>(t: T) => t.item() + tf.add(t, 1).item() + t.square().item();
export const accuracy = (found: tf.Tensor, labels: tf.TensorLike) => found.argmax(1).equal(labels);
export const squares = [x, v].map((t) => tf.square(t));

const slices = new tf.IndexedSlices([1], [0], [2]);
slices.data() satisfies Float32Array;
tf.add(slices, 1).multiply(slices.square());
const fetched = new tf.Session().run({ slices, best, done: tf.group() });
typeOf(fetched.slices.values).is<tf.Tensor>(true);
typeOf(fetched.best.item()).is<bigint>(true);
typeOf(fetched.done).is<null>(true);
// @ts-expect-error: it is a plain object
fetched.slices.data();

interface Weights {
  v: tf.Variable;
}
const weights: Weights = { v };
export const files = [tf.io.encodeNpy(x), tf.io.encodeSafetensors(weights)];
tf.io.decodeNpz(tf.io.encodeNpz(new Map([["x", x]]), { compressed: true })).x satisfies tf.Tensor;
// @ts-expect-error: the tensors need names
tf.io.encodeNpz(x);
tf.image.toImageData(x) satisfies tf.Pixels;
