import { adopt } from "./adopt.js";
import type { Tensor, Variable } from "./generated/api.js";
import { errors } from "./wire/errors.js";
import { find, invoke } from "./wire/invoke.js";
import { Tuple } from "./wire/values.js";

type Gradients = Tensor | null | readonly Gradients[];

/**
 * Gives a function a gradient of your own. `f` returns its result and a function from the gradient of each result
 * to that of each argument. If `f` reads variables, that function also gets their list, and returns a pair: the
 * arguments' gradients and the variables'.
 *
 * ```js
 * const reversed = tf.customGradient((x) => [x, (dy) => tf.negative(dy)]);
 * ```
 */
export function customGradient<Arguments extends (Tensor | Variable)[], Result>(
  // biome-ignore lint/suspicious/noExplicitAny: its parameters depend on the results and on the variables that `f` reads
  f: (...args: Arguments) => readonly [Result, (...gradients: any[]) => Gradients],
): (...args: Arguments) => Result {
  if (typeof f !== "function") throw new errors.TypeError("customGradient takes a function.");
  return (...args) => (invoke(find("core.custom_gradient"), [f, new Tuple(args)], adopt) as [Result])[0];
}
