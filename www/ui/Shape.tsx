import type { JSX } from "preact";
import { type PartialShape, shapeText } from "../common/words";

const AXIS_COLOURS = 4;

/** An axis keeps its colour in shapes, table indices and error pictures. */
export const axisClass = (axis: number): string => `axis-${axis % AXIS_COLOURS}`;

export function Shape({ shape }: { shape: PartialShape }): JSX.Element {
  if (!shape) return <span class="shape">unknown shape</span>;
  if (shape.length === 0) return <span class="shape">scalar</span>;
  return (
    <span class="shape" role="img" aria-label={`shape ${shapeText(shape)}`}>
      {shape.map((size, axis) => (
        <span key={axis} class={`dimension ${axisClass(axis)}`} title={`axis ${axis}`}>
          {size ?? "?"}
        </span>
      ))}
    </span>
  );
}
