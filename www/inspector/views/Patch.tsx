// A few rows and columns of one plane of a tensor, however large that is.
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { coordinate, extent, movedTo } from "../../tensors/layout";
import type { Viewpoint } from "../../tensors/source";
import { axisClass } from "../../ui/Shape";
import { brief } from "./brief";
import "./patches.css";

export const MOST_IN_PATCH = 6;

/** Indices along an axis. One outside the axis is padding. */
export interface Stretch {
  first: number;
  count: number;
}

export const indicesOf = ({ first, count }: Stretch): number[] =>
  Array.from({ length: count }, (_, offset) => first + offset);

/** A stretch of an axis that moves only as far as it must to show the chosen index and its neighbours. */
export function useStretch(chosen: number, length: number, most = MOST_IN_PATCH): Stretch {
  const first = useRef(0);
  const count = Math.min(most, length);
  const near = Math.min(Math.max(first.current, chosen + 2 - count), chosen - 1);
  first.current = Math.max(0, Math.min(near, length - count));
  return { first: first.current, count };
}

export interface Look {
  text?: string | null;
  /** Classes: `lit`, `written`, `chosen`, `padding` or `absent`. */
  marks?: string;
}

interface Props {
  name: string;
  shape: number[];
  viewpoint: Viewpoint;
  rows: Stretch;
  columns: Stretch;
  look: (row: number, column: number) => Look;
  /** With this, the viewpoint's cell can be chosen by pointer, touch or keys. */
  onViewpoint?: (next: Viewpoint) => void;
}

export function Patch({ name, shape, viewpoint, rows, columns, look, onViewpoint }: Props): JSX.Element {
  const id = useId();
  const { rowAxis, columnAxis, position } = viewpoint;
  const [row, column] = [coordinate(position, rowAxis), coordinate(position, columnAxis)];
  const [height, width] = [extent(shape, rowAxis), extent(shape, columnAxis)];
  const index = (at: number, length: number): number | string => (at >= 0 && at < length ? at : "pad");

  // On a narrow screen the cells that matter may lie beyond its edge.
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = scroller.current as HTMLElement;
    const marked = [...box.querySelectorAll(".chosen, .written")].map((cell) => cell.getBoundingClientRect());
    if (marked.length === 0) return;
    const { left, right } = box.getBoundingClientRect();
    const beyond = Math.max(0, ...marked.map((cell) => cell.right - right));
    box.scrollLeft += Math.min(beyond, ...marked.map((cell) => cell.left - left));
  });

  function onKeyDown(event: KeyboardEvent): void {
    const target = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - rows.count, column],
      PageDown: [row + rows.count, column],
      Home: [row, 0],
      End: [row, width - 1],
    }[event.key];
    if (!target) return;
    event.preventDefault();
    const [r, c] = [height, width].map((length, at) => Math.max(0, Math.min(target[at], length - 1)));
    onViewpoint?.(movedTo(viewpoint, r, c));
  }
  const choosing = { role: "grid" as const, onKeyDown, "aria-activedescendant": `${id}-${row}-${column}` };

  return (
    <div class="patch-scroller" ref={scroller}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: one that is wider than the screen must scroll by keys */}
      <table class="patch" aria-label={`Cells of ${name}`} tabIndex={0} {...(onViewpoint && choosing)}>
        {columnAxis !== null && (
          <thead>
            <tr class={axisClass(columnAxis)}>
              {rowAxis !== null && <td class="corner" />}
              {indicesOf(columns).map((c) => (
                <th key={c} scope="col">
                  {index(c, width)}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {indicesOf(rows).map((r) => (
            <tr key={r}>
              {rowAxis !== null && (
                <th scope="row" class={axisClass(rowAxis)}>
                  {index(r, height)}
                </th>
              )}
              {indicesOf(columns).map((c) => {
                const { text, marks = "" } = look(r, c);
                return (
                  // biome-ignore lint/a11y/useKeyWithClickEvents: the grid as a whole takes the keys
                  <td
                    key={c}
                    id={`${id}-${r}-${c}`}
                    class={`spot ${marks}`}
                    title={text ?? undefined}
                    onClick={() => onViewpoint?.(movedTo(viewpoint, r, c))}
                  >
                    {text && brief(text)}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Names the plane, as `x[0, :, :, 2]`. */
export function planeName(name: string, { rowAxis, columnAxis, position }: Viewpoint): string {
  if (position.length <= 2) return name;
  const indices = position.map((at, axis) => (axis === rowAxis || axis === columnAxis ? ":" : at));
  return `${name}[${indices.join(", ")}]`;
}

/** The plane of the first two of these axes, filled up with the last axes of the tensor. */
export function planeThrough(position: number[], preferred: number[]): Viewpoint {
  const backwards = position.map((_, axis) => axis).reverse();
  const axes = [...new Set([...preferred, ...backwards])].slice(0, 2).sort((a, b) => a - b);
  return { rowAxis: axes.length > 1 ? axes[0] : null, columnAxis: axes.at(-1) ?? null, position };
}
