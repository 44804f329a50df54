// Recording a JavaScript function as a graph of the core's.
import { adopt, prototypes } from "../adopt.js";
import { runSynchronously } from "../bind.js";
import { convertToTensor, Tensor, Variable } from "../generated/api.js";
import { whileTracing } from "../lifetime.js";
import { CoreObject } from "../objects/core-object.js";
import { coreClasses, HANDLE } from "../wire/handle.js";
import { find, invoke } from "../wire/invoke.js";
import { mapLeaves } from "./nests.js";

// Users never see these, so they have no members.
prototypes.Trace = prototypes.TraceCache = CoreObject.prototype;

/** Runs a function of the API table by its name there, and adopts the objects that it gives. */
export const ask = (name: string, ...args: unknown[]): unknown => invoke(find(name), args, adopt);

/** Whether this is a tensor, or is made of tensors. */
export const isCarried = (value: unknown): value is Tensor =>
  value instanceof Tensor ||
  (value instanceof CoreObject && coreClasses[value[HANDLE].tag].role === "composite");

/** What stands for a tensor in the layout of a trace's result. */
const OUTPUT: unique symbol = Symbol("tensor");

/**
 * The function that the core calls to trace `f`. For each run, `layouts` gets what `f` returned, with `OUTPUT` in
 * place of each tensor. A variable is read.
 */
export function bodyOf(caller: string, f: (inputs: Tensor[]) => unknown, layouts: unknown[]) {
  return (graph: CoreObject, inputs: Tensor[]): Tensor[] => {
    graph.dispose();
    const outputs: Tensor[] = [];
    const layout = mapLeaves(runSynchronously(caller, f, inputs), (leaf) => {
      const value = leaf instanceof Variable ? convertToTensor(leaf) : leaf;
      if (!isCarried(value)) return value;
      outputs.push(value);
      return OUTPUT;
    });
    layouts.push(layout);
    return outputs;
  };
}

export function filled(layout: unknown, outputs: unknown): unknown {
  const remaining = (outputs as Tensor[]).values();
  return mapLeaves(layout, (leaf) => (leaf === OUTPUT ? remaining.next().value : leaf));
}

export interface Traced {
  trace: CoreObject;
  layout: unknown;
}

/** Traces each function on a placeholder for each spec, and lends the traces to `use`. */
export function withTraces<T>(
  scope: string,
  functions: ((inputs: Tensor[]) => unknown)[],
  specs: unknown[],
  use: (traces: Traced[]) => T,
): T {
  const traces: Traced[] = [];
  try {
    for (const f of functions) {
      const layouts: unknown[] = [];
      const trace = whileTracing(() => ask("core.trace", bodyOf(scope, f, layouts), specs, scope));
      traces.push({ trace: trace as CoreObject, layout: layouts[0] });
    }
    return use(traces);
  } finally {
    for (const { trace } of traces) trace.dispose();
  }
}
