// The ops between a gradient's sources and its target, with each value and each gradient.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../common/words";
import type { BackwardNode, BackwardPass, Cause } from "../../tensors/accounts";
import { sizeOf } from "../../tensors/layout";
import type { TensorRef, TensorSource } from "../../tensors/source";
import { Prose } from "../../ui/Prose";
import { useAnswer } from "../../ui/useAnswer";
import { brief } from "../views/brief";
import { arrange, edge, left, NODE, top } from "./layout";
import "./backward.css";

type Node = BackwardNode<TensorRef>;

const MOST_ON_NODE = 3;

/** What is so at the marked node. */
const CAUSES: Record<Cause, string> = {
  source_dtype: "is not a float",
  unconnected: "has no path of ops to the target",
  not_watched: "was not watched",
  not_trainable: "is not trainable",
  watched_late: "ran before the tape watched its input",
  outside: "ran outside the tape's block",
  result_dtype: "gives no floats",
  no_gradient: "passes no gradient on",
  assigned: "writes to a variable",
  listed_as_stop: "is in `stop_gradients`",
};

const titleOf = ({ name, op, source, isTarget }: Node): string =>
  name ?? op ?? (source !== null ? `source ${source}` : isTarget ? "the target" : "input");

async function glimpseOf(source: TensorSource, tensor: TensorRef | null): Promise<string | null> {
  if (!tensor) return null;
  const size = sizeOf(tensor.shape);
  const texts = (await source("texts", tensor, 0, Math.min(size, MOST_ON_NODE))).map(brief);
  const depth = Math.min(tensor.shape.length, 2);
  const isWhole = size <= MOST_ON_NODE && size === (tensor.shape.at(-1) ?? 1);
  const inRow = texts.slice(0, tensor.shape.at(-1)).join(" ");
  return `${"[".repeat(depth)}${inRow}${isWhole ? "]".repeat(depth) : " …"}`;
}

interface Props {
  pass: BackwardPass<TensorRef>;
  source: TensorSource;
}

export function Backward({ pass, source }: Props): JSX.Element | null {
  const [chosen, setChosen] = useState<number>();
  const drawn = useAnswer(async () => {
    const both = ({ value, gradient }: Node) =>
      Promise.all([value, gradient].map((it) => glimpseOf(source, it)));
    const glimpses = await Promise.all(pass.nodes.map(both)).catch(() => undefined);
    return glimpses && { ...pass, glimpses };
  }, [pass]);
  // In a long pass, the marked node must not hide below the edge.
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const stop = scroller.current?.querySelector<HTMLElement>(".stop");
    if (stop)
      scroller.current?.scrollTo(
        stop.offsetLeft - stop.offsetWidth / 2,
        stop.offsetTop - 2 * stop.offsetHeight,
      );
  }, [drawn]);
  if (!drawn) return null;

  const { nodes, leftOut, glimpses } = drawn;
  const places = arrange(nodes);
  const [width, height] = [
    Math.max(...places.map(left)) + NODE.width,
    Math.max(...places.map(top)) + NODE.height,
  ];
  // An obstacle on one path matters only if no gradient came by another.
  const stops = nodes.flatMap((node, at) =>
    node.stops.flatMap(({ source, cause }) => {
      const lacking = nodes.find((other) => other.source === source && !other.gradient);
      return lacking ? { at, cause, lacking } : [];
    }),
  );
  return (
    <section class="backward" aria-label="The backward pass">
      <h3>The backward pass</h3>
      <p class="muted">
        Values go down, and gradients (∇) come back up. Each says how the target moves with that value.
        {leftOut > 0 && ` There is no room for ${counted(leftOut, "earlier node")}.`}
      </p>
      {stops.map(({ at, cause, lacking }) => {
        const place = nodes[at] === lacking ? "it" : `\`${titleOf(nodes[at])}\``;
        return (
          <p key={lacking.source} class="backward-stop">
            <Prose text={`No gradient reaches \`${titleOf(lacking)}\`, because ${place} ${CAUSES[cause]}.`} />
          </p>
        );
      })}
      <div class="graph-scroller" ref={scroller}>
        <div class="graph-canvas" style={{ width: `${width}rem`, height: `${height}rem` }}>
          <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
            {nodes.flatMap((node, at) =>
              [...new Set(node.inputs)].map((input) => {
                const flows = !!node.gradient && !!nodes[input].gradient && node.isRecorded;
                const path = edge(places[input], places[at], flows);
                return <path key={`${input} ${at}`} class={flows ? "flowing" : undefined} d={path} />;
              }),
            )}
          </svg>
          {nodes.map((node, at) => {
            const isStop = stops.some((stop) => stop.at === at);
            const [value, gradient] = glimpses[at];
            const role = node.isTarget ? "target" : node.source !== null && "source";
            return (
              <button
                key={at}
                type="button"
                class={`node backward-node ${isStop ? "stop" : ""} ${node.isRecorded ? "" : "unrecorded"}`}
                style={{
                  left: `${left(places[at])}rem`,
                  top: `${top(places[at])}rem`,
                  width: `${NODE.width}rem`,
                  height: `${NODE.height}rem`,
                }}
                aria-pressed={chosen === at}
                onClick={() => setChosen(chosen === at ? undefined : at)}
              >
                <span>
                  <b>{titleOf(node)}</b>{" "}
                  <small>{[node.name && node.op, role].filter(Boolean).join(", ")}</small>
                </span>
                <span>{value ?? <small>value not kept</small>}</span>
                {isStop ? (
                  <span class="verdict-of">✕ None from here</span>
                ) : gradient ? (
                  <span class="gradient">
                    ∇ {node.hasRowsOnly && "rows "}
                    {gradient}
                  </span>
                ) : (
                  <small>{node.source === null ? "no gradient" : "∇ None"}</small>
                )}
              </button>
            );
          })}
        </div>
      </div>
      {chosen !== undefined && nodes[chosen] ? (
        <InFull node={nodes[chosen]} source={source} />
      ) : (
        <p class="muted">Choose a node to see its value and its gradient in full.</p>
      )}
    </section>
  );
}

function InFull({ node, source }: { node: Node; source: TensorSource }): JSX.Element {
  const texts = useAnswer(
    () => Promise.all([node.value, node.gradient].map((it) => it && source("printed", it).catch(() => ""))),
    [node],
  );
  return (
    <div class="backward-detail" role="status">
      <p>
        The value of <code>{titleOf(node)}</code>
      </p>
      <pre class="printed">{texts && (texts[0] ?? "It was not kept.")}</pre>
      <p>{node.hasRowsOnly ? "The rows of its gradient that were reached" : "Its gradient"}</p>
      <pre class="printed">{texts && (texts[1] ?? "None")}</pre>
    </div>
  );
}
