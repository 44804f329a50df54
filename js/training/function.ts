import { runSynchronously } from "../bind.js";
import { constant, convertToTensor, Tensor, type Variable } from "../generated/api.js";
import { whileTracing } from "../lifetime.js";
import { dispose, tidy } from "../memory.js";
import { CoreObject, DISPOSE } from "../objects/core-object.js";
import type { TensorLike } from "../types.js";
import type { DType } from "../wire/dtypes.js";
import { errors } from "../wire/errors.js";
import { call } from "../wire/invoke.js";
import { checkOptions, kindOf } from "./mistakes.js";
import { leavesOf, mapLeaves, outline } from "./nests.js";
import { ask, bodyOf, filled, isCarried } from "./traces.js";

export interface FunctionOptions {
  /** The shape and dtype of each argument, with null for a length that may vary. One trace then serves all calls. */
  inputSignature?: readonly { shape: readonly (number | null)[] | null; dtype?: DType }[];
  /** Traces for unknown lengths where the arguments' shapes have differed between calls. */
  reduceRetracing?: boolean;
}

/** What a function returns once it is traced: a variable comes out as its value. */
export type Read<T> = T extends Variable
  ? Tensor
  : T extends { dispose(): void }
    ? T
    : T extends object
      ? { [Key in keyof T]: Read<T[Key]> }
      : T;

export interface TracedFunction<Arguments extends unknown[], Result> extends Disposable {
  (...args: Arguments): Read<Result>;
  /** The number of signatures that it has been traced for. */
  readonly traceCount: number;
  /** Frees its traces, and the tensors that only they hold. A later call traces anew. */
  dispose(): void;
}

type Spec = [shape: unknown, dtype: DType, name: null];

/**
 * Records `f`'s ops once for each signature, and then runs them without it, freeing each tensor after its last use.
 * A signature is the dtypes and shapes of the tensors among the arguments, and all other values there as they are.
 *
 * ```js
 * const norm = tf.function((x) => tf.sqrt(tf.reduceSum(tf.square(x))));
 * console.log(norm(tf.constant([3, 4])).item(), norm(tf.constant([6, 8])).item(), norm.traceCount); // => 5 10 1
 * ```
 */
// biome-ignore lint/suspicious/noExplicitAny: it must accept any function
export function traced<F extends (...args: Tensor[]) => any>(
  f: F,
  options: FunctionOptions & Required<Pick<FunctionOptions, "inputSignature">>,
): TracedFunction<Loosened<Parameters<F>>, ReturnType<F>>;
export function traced<Arguments extends unknown[] = Tensor[], Result = unknown>(
  f: (...args: Arguments) => Result,
  options?: FunctionOptions,
): TracedFunction<Arguments, Result>;
export function traced(f: (...args: never[]) => unknown, options: FunctionOptions = {}): unknown {
  if (typeof f !== "function")
    throw new errors.TypeError(`tf.function takes a function, but got ${kindOf(f)}.`);
  checkOptions("tf.function", options, ["inputSignature", "reduceRetracing"]);
  const { inputSignature, reduceRetracing = false } = options;
  const specs = inputSignature && specsOf(inputSignature);
  let traces: Traces | undefined;

  function run(this: unknown, ...given: unknown[]): unknown {
    return tidy(() => {
      traces ??= new Traces(reduceRetracing);
      const args = specs ? fitted(given, specs) : (mapLeaves(given, withTensorForTypedArray) as unknown[]);
      return traces.call(f, this, args, specs);
    });
  }
  const free = () => {
    traces?.dispose();
    traces = undefined;
  };
  return Object.defineProperties(Object.assign(run, { dispose: free, [DISPOSE]: free }), {
    name: { value: f.name },
    traceCount: { get: () => traces?.count ?? 0 },
  });
}

type Loosened<Arguments extends unknown[]> = { [Index in keyof Arguments]: TensorLike };

/** Its content may change between calls, so it cannot be built into a trace. */
const withTensorForTypedArray = (leaf: unknown) =>
  ArrayBuffer.isView(leaf) ? constant(leaf as TensorLike) : leaf;

function specsOf(signature: NonNullable<FunctionOptions["inputSignature"]>): Spec[] {
  if (!Array.isArray(signature) || signature.some((spec) => spec?.shape === undefined))
    throw new errors.TypeError(
      'An inputSignature is an array with a spec for each argument, such as { shape: [null, 3], dtype: "float32" }.',
    );
  return signature.map(({ shape, dtype = "float32" }) => [shape, dtype, null]);
}

function fitted(given: unknown[], specs: Spec[]): Tensor[] {
  if (given.length !== specs.length)
    throw new errors.TypeError(
      `The inputSignature has ${specs.length} arguments, but the call has ${given.length}.`,
    );
  return specs.map((spec, index) => {
    const value = given[index];
    const tensor = value instanceof Tensor ? value : convertToTensor(value as TensorLike, spec[1]);
    if (call("TensorSpec.is_subtype_of", tensor, spec)) return tensor;
    const [found, wanted] = [[tensor.shape, tensor.dtype], spec].map(
      ([shape, dtype]) => `${dtype} of shape ${JSON.stringify(shape)}`,
    );
    throw new errors.TypeError(`Argument ${index} is ${found}, but the inputSignature has ${wanted}.`);
  });
}

/** The traces of one function. The core chooses among them, given a number for all that is not a tensor. */
class Traces {
  count = 0;
  private readonly cache: CoreObject;
  private readonly layouts = new Map<CoreObject, unknown>();
  private readonly outlines = new Map<string, bigint>();
  /** The values that are told apart by identity: variables, functions, symbols and instances of classes. */
  private readonly identities = new Map<unknown, number>();

  constructor(reduceRetracing: boolean) {
    this.cache = ask("core.trace_cache", reduceRetracing) as CoreObject;
  }

  call(f: (...args: never[]) => unknown, self: unknown, args: unknown[], specs?: Spec[]): unknown {
    const tensors = leavesOf(args).filter(isCarried);
    const text =
      this.describe(self) + outline(args, (leaf) => (isCarried(leaf) ? "tensor" : this.describe(leaf)));
    const key = [numberIn(this.outlines, text, BigInt), ...(specs ?? tensors)];
    const found = () => ask("TraceCache.find", this.cache, key, true) as CoreObject | null;
    let trace = found();
    if (!trace) {
      this.add(key, (inputs) => {
        const remaining = inputs.values();
        const symbolic = mapLeaves(args, (leaf) => (isCarried(leaf) ? remaining.next().value : leaf));
        return mapLeaves(
          runSynchronously("tf.function", f.bind(self), ...(symbolic as unknown[])),
          refusingInstances,
        );
      });
      trace = found() as CoreObject;
    }
    return filled(this.layouts.get(trace), ask("Trace.call", trace, tensors));
  }

  dispose(): void {
    dispose([this.cache, ...this.layouts.keys()]);
  }

  private add(key: unknown[], body: (inputs: Tensor[]) => unknown): void {
    const layouts: unknown[] = [];
    const made = whileTracing(() =>
      ask("TraceCache.add", this.cache, key, [], bodyOf("tf.function", body, layouts)),
    );
    for (const [index, trace] of (made as CoreObject[]).entries()) this.layouts.set(trace, layouts[index]);
    this.count++;
  }

  private describe(leaf: unknown): string {
    if (Object(leaf) === leaf || typeof leaf === "symbol")
      return `#${numberIn(this.identities, leaf, Number)}`;
    return `${typeof leaf} ${Object.is(leaf, -0) ? "-0" : leaf}`;
  }
}

function numberIn<Key, N>(numbers: Map<Key, N>, key: Key, from: (count: number) => N): N {
  if (!numbers.has(key)) numbers.set(key, from(numbers.size));
  return numbers.get(key) as N;
}

/** The tensors within another kind of object would not be replaced by their values. */
function refusingInstances(leaf: unknown): unknown {
  if (Object(leaf) !== leaf || leaf instanceof CoreObject) return leaf;
  throw new errors.TypeError(
    `A tf.function returns tensors in arrays and plain objects, but this one returned ${kindOf(leaf)}.`,
  );
}
