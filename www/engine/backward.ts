// The backward pass of a step that asks for gradients, as the core saw it.
import type { Handle } from "../../js/wire/index";
import type { BackwardNode, BackwardPass } from "../tensors/accounts";
import type { TensorRef } from "../tensors/source";
import { actionOf } from "./catalog";
import { leavesOf, nameOf } from "./noGradient";
import { type Item, type Outcome, unlessRefused } from "./outcome";

type Awaited = Omit<BackwardNode<Handle>, "name" | "gradient" | "hasRowsOnly"> & { variable: Handle | null };

/** Call it before the step's own call, and the function that it gives after. */
export function followBackward(
  outcome: Outcome,
  values: Map<string, unknown>,
  outcomes: Map<string, Outcome>,
): (() => void) | undefined {
  const { planned, arena } = outcome;
  if (!/^gradients?$/.test(actionOf(planned.entry.name))) return undefined;
  const sources = leavesOf(values.get("sources") ?? values.get("xs"));
  const awaited = unlessRefused(() =>
    arena.call<{ nodes: Awaited[]; leftOut: number }>(
      "core.await_gradients",
      values.get("self") ?? null,
      values.get("target") ?? values.get("ys"),
      sources,
      values.get("stop_gradients"),
    ),
  );
  if (!awaited) return undefined;
  return () => {
    const gradients = arena.call<([Handle, boolean] | null)[]>("core.take_gradients");
    const nodes = awaited.nodes.map(({ variable, value, ...node }, at) => ({
      ...node,
      name: nameOf(node.source === null ? (variable ?? value) : sources[node.source], outcomes) ?? null,
      value: value && outcome.keep(value),
      gradient: gradients[at] && outcome.keep(gradients[at][0]),
      hasRowsOnly: !!gradients[at]?.[1],
    }));
    outcome.backward = { nodes, leftOut: awaited.leftOut };
  };
}

/** What the page is told. In a graph it is known once the session has run. */
export function backwardOf(outcome: Outcome): BackwardPass<TensorRef> | undefined {
  const { backward } = outcome;
  if (!backward || outcome.parts.some(({ tensor }) => !tensor)) return undefined;
  const refer = (item: Item | null): TensorRef | null => (item?.tensor ? outcome.refer(item.tensor) : null);
  const nodes = backward.nodes.map((it) => ({ ...it, value: refer(it.value), gradient: refer(it.gradient) }));
  return { ...backward, nodes };
}
