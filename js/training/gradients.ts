import { bindBlock, runSynchronously } from "../bind.js";
import { convertToTensor, GradientTape, identity, Tensor, Variable } from "../generated/api.js";
import { tidy } from "../memory.js";
import type { MapStructure, StructureLike, TensorLike } from "../types.js";
import { errors } from "../wire/errors.js";
import { call } from "../wire/invoke.js";
import { kindOf } from "./mistakes.js";
import { leavesOf, mapLeaves, withLeaves } from "./nests.js";

type Source = Tensor | Variable;

interface Obstacle {
  cause: string;
  op: string | null;
  dtype: string | null;
}

const briefJournal = bindBlock("core.brief_journal");
const isSource = (value: unknown): value is Source => value instanceof Tensor || value instanceof Variable;

function inWords(obstacle: Obstacle | null | undefined): string {
  switch (obstacle?.cause) {
    case "source_dtype":
      return `it is ${obstacle.dtype}, and only floats and complex numbers have gradients`;
    case "unconnected":
      return "the function did not compute its result from it. A number that item() or data() has read out, or a tensor from before the call, carries no gradient";
    case "result_dtype":
      return `the path leads through ${obstacle.op}, whose result is ${obstacle.dtype}, and no gradient flows through that`;
    case "no_gradient":
      return `the path leads through ${obstacle.op}, which passes no gradient on`;
    case "assigned":
      return "the path leads through an assignment to a variable, and no gradient flows through that";
    default:
      return "every path from it to the result leads through an op that passes no gradient on, such as round";
  }
}

/** @internal */
export interface Differentiated {
  value: Tensor;
  sources: Source[];
  /** Each is a tensor, an `IndexedSlices` or null. */
  gradients: unknown[];
  /** For each source without a gradient, why it has none. */
  causes: (string | null)[];
}

/** @internal Without `given` sources, they are the trainable variables that `f` reads. Call it within a `tidy`. */
export function differentiate(caller: string, f: () => unknown, given?: Source[]): Differentiated {
  // It is persistent so that it can still be asked why a gradient is missing.
  const tape = new GradientTape({ persistent: true, watchAccessedVariables: !given });
  const work = (): Differentiated => {
    const value = tape.record(() => {
      if (given) tape.watch(given);
      const result = runSynchronously(caller, f);
      if (isSource(result)) return result instanceof Variable ? convertToTensor(result) : result;
      throw new errors.TypeError(
        `${caller} needs a function that returns a tensor, but it returned ${kindOf(result)}.`,
        {
          hint: "Return the tensor itself. What item() or data() gives carries no gradient.",
        },
      );
    });
    const sources = given ?? tape.watchedVariables();
    const gradients: unknown[] = tape.gradient(value, sources);
    const obstacles = gradients.includes(null)
      ? (call("core.gradient_obstacles", tape, value, sources) as (Obstacle | null)[] | null)
      : null;
    const causes = gradients.map((gradient, index) => (gradient ? null : inWords(obstacles?.[index])));
    return { value, sources, gradients, causes };
  };
  return briefJournal([work]) as Differentiated;
}

/**
 * Makes a function that gives `f`'s value, and the gradient of that value's sum with respect to the first argument.
 * That argument is a tensor, a variable, or a nest of them, whose structure the gradient has. It frees what it makes
 * on the way. Where there is no gradient, it throws a `ValueError` that names the cause.
 *
 * ```js
 * const [value, gradient] = tf.valueAndGrad((x) => tf.reduceSum(tf.square(x)))([1, 2]);
 * console.log(value.item(), gradient.toArray()); // => 5 [ 2, 4 ]
 * ```
 */
export function valueAndGrad<X extends StructureLike<X, Source> = Tensor, Rest extends unknown[] = []>(
  f: (x: X, ...rest: Rest) => Source,
): (x: X | (Tensor extends X ? TensorLike : never), ...rest: Rest) => [Tensor, MapStructure<X, Tensor>] {
  if (typeof f !== "function") throw new errors.TypeError("valueAndGrad takes a function.");
  return (given, ...rest) =>
    tidy(() => {
      // A tensor of its own keeps each place apart from other uses of the same tensor.
      const own = (leaf: unknown) => (leaf instanceof Variable ? leaf : identity(leaf as TensorLike));
      const x = hasSources(given) ? mapLeaves(given, own) : convertToTensor(given as TensorLike);
      const { value, gradients, causes } = differentiate(
        "valueAndGrad",
        () => f(x as X, ...rest),
        leavesOf(x) as Source[],
      );
      mapLeaves(withLeaves(x, causes), (cause, path) => {
        if (cause) throw new errors.ValueError(`There is no gradient for x${path}: ${cause}.`);
      });
      const dense = gradients.map((gradient) => convertToTensor(gradient as Tensor));
      return [value, withLeaves(x, dense) as MapStructure<X, Tensor>];
    });
}

/** Arrays of plain numbers are one tensor, and not a nest of scalars. */
const hasSources = (x: unknown): boolean => !Array.isArray(x) || leavesOf(x).some(isSource);
