// The core never calls back, so a loss that is a function, and a variable's constraint, are run here.
import { bind, bindBlock, byName } from "../bind.js";
import type { GradientTape, Tensor, Variable } from "../generated/classes.js";
import { dispose } from "../memory.js";

type Pair = [Tensor | null, Variable];

const TUNING = ["gateGradients", "aggregationMethod", "colocateGradientsWithOps"];
const inCore = (name: string, ...args: unknown[]) => bind(name)(args);

export function computeGradients(args: unknown[]): Pair[] {
  const named = byName("computeGradients", args, ["self", "loss", "varList", ...TUNING, "gradLoss"]);
  const { loss, varList, gradLoss } = named;
  if (typeof loss !== "function") return inCore("Optimizer.computeGradients", named) as Pair[];
  const tape = inCore("GradientTape") as GradientTape;
  try {
    const target = tape.record(() => {
      tape.watch((varList ?? []) as Variable[]);
      return loss();
    });
    const variables = [(varList ?? tape.watchedVariables()) as Variable[]].flat();
    const gradients = tape.gradient(target, variables, { outputGradients: gradLoss as Tensor });
    return gradients.map((gradient, at) => [gradient, variables[at]]);
  } finally {
    tape.dispose();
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
  const pairs = computeGradients([named]);
  try {
    return applyGradients([named.self, pairs, globalStep, name]);
  } finally {
    if (typeof named.loss === "function") dispose(pairs.map(([gradient]) => gradient));
  }
}
