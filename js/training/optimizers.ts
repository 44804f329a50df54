// `tf.optimizers`. Their rules, defaults and checks are the core's.
import { bind, bindConstructor } from "../bind.js";
import { type IndexedSlices, type Tensor, Variable } from "../generated/api.js";
import { tidy } from "../memory.js";
import { CoreObject, CREATE } from "../objects/core-object.js";
import type { Structure, TensorLike } from "../types.js";
import { errors } from "../wire/errors.js";
import { call } from "../wire/invoke.js";
import { differentiate } from "./gradients.js";
import { kindOf } from "./mistakes.js";
import { leavesOf } from "./nests.js";

/** What every optimizer takes. At most one of the three kinds of clipping may be set. */
export interface Options {
  learningRate?: number;
  /** Each step first takes this share of each variable away, times the learning rate. */
  weightDecay?: number;
  /** Scales each gradient down until its Euclidean norm is at most this. */
  clipnorm?: number;
  /** Keeps each element of a gradient between this and its negative. */
  clipvalue?: number;
  /** Scales all gradients down alike, until their joint norm is at most this. */
  globalClipnorm?: number;
}

export interface SGDOptions extends Options {
  /** The share of the last step that the next one keeps. The default is 0. */
  momentum?: number;
  nesterov?: boolean;
}

export interface AdamOptions extends Options {
  /** How slowly the mean of the gradients fades. The default is 0.9. */
  beta1?: number;
  /** How slowly the mean of their squares fades. The default is 0.999. */
  beta2?: number;
  /** The default is 1e-7. */
  epsilon?: number;
  /** Divides by the largest mean of squares so far, and not by the present one. */
  amsgrad?: boolean;
}

export interface RMSpropOptions extends Options {
  /** How slowly the mean of the gradients' squares fades. The default is 0.9. */
  rho?: number;
  /** The default is 0. */
  momentum?: number;
  /** The default is 1e-7. */
  epsilon?: number;
  /** Divides by the gradients' spread about their mean, and not about zero. */
  centered?: boolean;
}

type Settings<O> = [options?: O] | [learningRate: number, options?: Omit<O, "learningRate">];

const variablesOf = bind("KerasOptimizer.variables");
const progressOf = (optimizer: Optimizer) => call("KerasOptimizer.progress", optimizer) as [number, number];

/** Moves float32 and float64 variables against their gradients, in place, as Keras's optimizers do. */
export abstract class Optimizer extends CoreObject {
  /** It is a float32. A change also reaches a `tf.function` that has been traced. */
  get learningRate(): number {
    return progressOf(this)[1];
  }

  set learningRate(rate: number) {
    call("KerasOptimizer.set_learning_rate", this, rate);
  }

  /** The number of steps that it has taken. */
  get iterations(): number {
    return progressOf(this)[0];
  }

  /** Its state: the number of steps, the learning rate, and then what it keeps for each variable. */
  get variables(): Variable[] {
    return variablesOf([this]) as Variable[];
  }

  /**
   * Takes one step to lower what `loss` returns, and gives that loss as it was before the step. Every other tensor
   * that `loss` makes is freed. It moves the given variables, or else all the trainable ones that `loss` reads, and
   * skips any that has no gradient. If none has one, it throws a `ValueError` that names the cause.
   *
   * ```js
   * const w = new tf.Variable(3);
   * const loss = new tf.optimizers.SGD(0.25).minimize(() => tf.square(w));
   * console.log(loss.item(), w.item()); // => 9 1.5
   * ```
   */
  minimize(loss: () => Tensor, variables?: Structure<Variable>): Tensor {
    if (typeof loss !== "function")
      throw new errors.TypeError(
        `minimize takes a function that computes the loss, but got ${kindOf(loss)}.`,
      );
    const given = variables === undefined || variables === null ? undefined : distinctVariables(variables);
    if (given?.length === 0) throw new errors.ValueError("minimize was given no variables to move.");
    return tidy(() => {
      // The tape holds the variables' values, and the step would have to copy them if it outlived this.
      const { value, sources, gradients, causes } = tidy(() => differentiate("minimize", loss, given));
      if (!causes.includes(null)) throw noGradients(sources as Variable[], causes);
      this.applyGradients(
        gradients.map((gradient, index) => [gradient as Tensor, sources[index] as Variable]),
      );
      return value;
    });
  }

  /**
   * Takes one step along these gradients. A pair whose gradient is null is skipped.
   *
   * ```js
   * const w = new tf.Variable([3, 1]);
   * new tf.optimizers.SGD(0.5).applyGradients([[[2, 4], w]]);
   * console.log(w.toArray()); // => [ 2, -1 ]
   * ```
   */
  applyGradients(pairs: readonly (readonly [TensorLike | IndexedSlices | null, Variable])[]): void {
    call("KerasOptimizer.apply_gradients", this, pairs);
  }

  /**
   * Makes its state for these variables now, and not in their first step, so that saved values can be assigned to it.
   *
   * ```js
   * const optimizer = new tf.optimizers.Adam();
   * optimizer.build([new tf.Variable([1, 2], { name: "w" })]);
   * console.log(optimizer.variables.at(-1).name); // => w/velocity:0
   * ```
   */
  build(variables: Structure<Variable>): void {
    call("KerasOptimizer.build", this, distinctVariables(variables));
  }
}

/** A weight that two layers share moves once. */
function distinctVariables(nest: unknown): Variable[] {
  const variables = [...new Set(leavesOf(nest))];
  const other = variables.findIndex((leaf) => !(leaf instanceof Variable));
  if (other < 0) return variables as Variable[];
  throw new errors.TypeError(`An optimizer moves variables, but got ${kindOf(variables[other])}.`, {
    hint: "Make each weight with new tf.Variable(...).",
  });
}

function noGradients([first]: Variable[], [cause]: (string | null)[]): Error {
  const why = first ? `For ${first.name}, ${cause}.` : "The loss function read no trainable variable.";
  return new errors.ValueError(`No gradients provided for any variable. ${why}`, {
    hint: first
      ? null
      : "Make each weight with new tf.Variable(...), and compute the whole loss within the function.",
  });
}

/**
 * Gradient descent, with momentum if you ask for it. The default learning rate is 0.01.
 *
 * ```js
 * const w = new tf.Variable(3);
 * const optimizer = new tf.optimizers.SGD(0.25, { momentum: 0.5 });
 * for (let step = 0; step < 2; step++) optimizer.minimize(() => tf.square(w)).dispose();
 * console.log(w.item()); // => 0
 * ```
 */
export class SGD extends Optimizer {
  /** @internal */
  static readonly [CREATE] = bindConstructor("optimizers.SGD");
  constructor(...settings: Settings<SGDOptions>) {
    super(...settings);
  }
}

/**
 * Moves each element against the running mean of its gradient, in units of that gradient's running size. The default
 * learning rate is 0.001.
 *
 * ```js
 * const w = new tf.Variable(3);
 * new tf.optimizers.Adam({ learningRate: 0.5 }).minimize(() => tf.square(w));
 * console.log(w.item().toFixed(3)); // => 2.500
 * ```
 */
export class Adam extends Optimizer {
  /** @internal */
  static readonly [CREATE] = bindConstructor("optimizers.Adam");
  constructor(...settings: Settings<AdamOptions>) {
    super(...settings);
  }
}

/**
 * Adam with a `weightDecay` of 0.004 by default. The default learning rate is 0.001.
 *
 * ```js
 * const w = new tf.Variable(3);
 * new tf.optimizers.AdamW(0.5, { weightDecay: 0.2 }).minimize(() => tf.square(w));
 * console.log(w.item().toFixed(3)); // => 2.200
 * ```
 */
export class AdamW extends Optimizer {
  /** @internal */
  static readonly [CREATE] = bindConstructor("optimizers.AdamW");
  constructor(...settings: Settings<AdamOptions>) {
    super(...settings);
  }
}

/**
 * Moves each element against its gradient, in units of that gradient's running size. The default learning rate is 0.001.
 *
 * ```js
 * const w = new tf.Variable(3);
 * new tf.optimizers.RMSprop(0.5, { rho: 0.75 }).minimize(() => tf.square(w));
 * console.log(w.item().toFixed(3)); // => 2.000
 * ```
 */
export class RMSprop extends Optimizer {
  /** @internal */
  static readonly [CREATE] = bindConstructor("optimizers.RMSprop");
  constructor(...settings: Settings<RMSpropOptions>) {
    super(...settings);
  }
}

// Consoles show the name, which minifying would otherwise take.
for (const [value, owner] of Object.entries({ Optimizer, SGD, Adam, AdamW, RMSprop }))
  Object.defineProperty(owner, "name", { value });
