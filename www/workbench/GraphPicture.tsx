import type { JSX } from "preact";
import { shortened } from "../common/words";
import type { Step } from "../document/format";
import { doc } from "../document/store";
import { actionOf, isPlaceholder } from "../engine/catalog";
import type { StepResult } from "../engine/results";
import { Shape } from "../ui/Shape";
import { select, selection } from "./edits";
import { results } from "./engine";

// In rem.
const NODE = { width: 8.2, height: 4.2 };
const GAP = { x: 0.5, y: 2 };

interface Node {
  step: Step;
  result: StepResult;
  layer: number;
  x: number;
}

/** Each node lies one layer below its lowest input, and as nearly under its inputs as there is room. */
function arrange(steps: Step[], known: Map<string, StepResult>): Map<string, Node> {
  const nodes = new Map<string, Node>();
  const taken = new Set<string>();
  for (const step of steps) {
    const result = known.get(step.id);
    if (!result || (result.outputs.length === 0 && result.inputs.length === 0)) continue;
    const inputs = result.inputs.flatMap((id) => nodes.get(id) ?? []);
    const layer = Math.max(-1, ...inputs.map((input) => input.layer)) + 1;
    const rightmost = Math.max(-1, ...[...nodes.values()].map((node) => node.x));
    let place = inputs.length ? Math.min(...inputs.map((input) => input.x)) : rightmost + 1;
    while (taken.has(`${layer} ${place}`)) place++;
    taken.add(`${layer} ${place}`);
    nodes.set(step.id, { step, result, layer, x: place });
  }
  return nodes;
}

const left = (node: Node): number => node.x * (NODE.width + GAP.x);
const top = (node: Node): number => node.layer * (NODE.height + GAP.y);

function edge(from: Node, to: Node): string {
  const [x1, y1] = [left(from) + NODE.width / 2, top(from) + NODE.height];
  const [x2, y2] = [left(to) + NODE.width / 2, top(to)];
  // An edge that skips a layer swings out, so as not to hide behind the node between.
  const swing = to.layer - from.layer > 1 && from.x === to.x ? 0.8 * NODE.width : 0;
  return `M${x1} ${y1}C${x1 + swing} ${y1 + GAP.y} ${x2 + swing} ${y2 - GAP.y} ${x2} ${y2}m-.3 -.4l.3 .4l.3 -.4`;
}

export function GraphPicture(): JSX.Element | null {
  const nodes = arrange(doc.value.steps, results.value);
  const all = [...nodes.values()];
  if (all.length === 0) return null;
  const width = Math.max(...all.map(left)) + NODE.width + 2 * GAP.x;
  const height = Math.max(...all.map(top)) + NODE.height;
  return (
    <section class="graph" aria-label="The graph">
      <h3>The graph</h3>
      <p class="muted">
        Each node with the shape known before any data is fed. A ? is a size that only the run will tell.
      </p>
      <div class="graph-scroller">
        <div class="graph-canvas" style={{ width: `${width}rem`, height: `${height}rem` }}>
          <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
            {all.map((node) => (
              <path
                key={node.step.id}
                d={node.result.inputs
                  .flatMap((id) => nodes.get(id) ?? [])
                  .map((from) => edge(from, node))
                  .join("")}
              />
            ))}
          </svg>
          {all.map((node) => {
            const { step, result } = node;
            const shape = result.outputs[0]?.shape;
            return (
              <button
                key={step.id}
                type="button"
                class={`node ${isPlaceholder(step.op) ? "placeholder" : ""} ${result.failure ? "failed" : ""}`}
                style={{
                  left: `${left(node)}rem`,
                  top: `${top(node)}rem`,
                  width: `${NODE.width}rem`,
                  height: `${NODE.height}rem`,
                }}
                aria-pressed={selection.value?.id === step.id}
                onClick={() => select(step.id)}
              >
                <span>{shortened(step.name, 14)}</span>
                <small>{shortened(actionOf(step.op), 17)}</small>
                {shape !== undefined ? <Shape shape={shape} /> : result.failure && "fails"}
              </button>
            );
          })}
        </div>
      </div>
    </section>
  );
}
