// Asks the core how a step combines the cells of its inputs.
import { call, type Handle } from "../../js/wire/index";
import type { Origin, Subject } from "../tensors/source";
import { briefly } from "../tensors/worker/arena";
import { inOrder, valueOfArgument } from "./arguments";
import { PLACEHOLDER } from "./catalog";
import type { Outcome } from "./outcome";

/** The same call, made on placeholders in a graph of its own, shows its op and computes nothing. */
export function combinationOf(
  outcome: Outcome,
  inputs: (Origin & { handle: Handle })[],
): Subject["combinedFrom"] {
  const { planned, operands } = outcome;
  const rule = briefly((arena) => {
    const block = arena.call("Graph.as_default", arena.call("Graph"));
    arena.call("Scope.enter", block);
    let standIns: Handle[];
    let result: Handle;
    try {
      standIns = inputs.map(({ tensor }) => arena.call(PLACEHOLDER, outcome.items[0].dtype, tensor.shape));
      const values = planned.args.map((argument, at): [string, unknown] => {
        const { name } = argument.parameter;
        const named = operands.get(name)?.tensor;
        const other = (): unknown =>
          named ? arena.call("constant", named) : valueOfArgument({ arena, lookUp: () => null }, argument);
        return [name, standIns[at] ?? other()];
      });
      result = arena.call(planned.entry.name, ...inOrder(planned.entry.parameters, new Map(values)));
    } finally {
      call("Scope.exit", block);
    }
    const given = inputs.map(({ handle }) => handle);
    return outcome.arena.call<Handle | null>("core.combination", result, standIns, given);
  });
  if (!rule) return undefined;
  return { rule: outcome.refer(rule), inputs: inputs.map(({ name, tensor }) => ({ name, tensor })) };
}
