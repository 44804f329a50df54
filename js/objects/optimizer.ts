// The core never calls back, so a loss that is a function, and a variable's constraint, are run here.

import { adopt } from "../adopt.js";
import { bind, bindBlock, byName } from "../bind.js";
import type { GradientTape, Tensor, Variable } from "../generated/classes.js";
import { findKnown } from "../lifetime.js";
import type { Adopt } from "../wire/decode.js";
import type { Handle } from "../wire/handle.js";

type Pair = [Tensor | null, Variable];

const TUNING = ["gateGradients", "aggregationMethod", "colocateGradientsWithOps"];
const inCore = (name: string, named: object, receive?: Adopt) => bind(name, {}, receive)([named]);

export function computeGradients(args: unknown[], receive: Adopt = adopt): Pair[] {
  const named = byName("computeGradients", args, ["self", "loss", "varList", ...TUNING, "gradLoss"]);
  const { loss, varList, gradLoss: outputGradients } = named;
  if (typeof loss !== "function") return inCore("Optimizer.computeGradients", named, receive) as Pair[];
  const self = inCore("GradientTape", {}) as GradientTape;
  try {
    const target = self.record(() => {
      self.watch((varList ?? []) as Variable[]);
      return loss();
    });
    const sources = [
      varList ?? inCore("GradientTape.watchedVariables", { self }, receive),
    ].flat() as Variable[];
    const gradients = inCore("GradientTape.gradient", { self, target, sources, outputGradients }, receive);
    return (gradients as Tensor[]).map((gradient, at) => [gradient, sources[at]]);
  } finally {
    self.dispose();
  }
}

export function applyGradients(args: unknown[]): unknown {
  const named = byName("applyGradients", args, ["self", "gradsAndVars", "globalStep", "name"]);
  const step = inCore("Optimizer.applyGradients", named);
  const constrained = (named.gradsAndVars as Pair[]).filter(
    ([gradient, { constraint }]) => gradient && constraint,
  );
  if (constrained.length === 0) return step;
  const assign = ([, variable]: Pair) => variable.assign(variable.constraint?.(variable) as Tensor);
  const constrain = () => inCore("group", { inputs: constrained.map(assign) });
  return bindBlock("controlDependencies")([step ? [step] : [], constrain]);
}

export function minimize(args: unknown[]): unknown {
  const names = ["self", "loss", "globalStep", "varList", ...TUNING, "name", "gradLoss"];
  const { globalStep, name, ...named } = byName("minimize", args, names);
  // The caller never sees the pairs, so bare handles serve, unless a variable has an object with a constraint.
  const handles: Handle[] = [];
  function borrow(handle: Handle) {
    handles.push(handle);
    return findKnown(handle) ?? handle;
  }
  try {
    return applyGradients([named.self, computeGradients([named], borrow), globalStep, name]);
  } finally {
    for (const handle of handles) handle.release();
  }
}
