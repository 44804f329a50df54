import type { JSX } from "preact";
import { positionOf, sizeOf } from "../../tensors/layout";
import type { Origin } from "../../tensors/source";
import { Shape } from "../../ui/Shape";

interface Props extends Origin {
  cell: (index: number) => JSX.Element;
}

/** A small tensor in full: one block for each of its matrices. */
export function Blocks({ name, tensor: { shape, dtype }, cell }: Props): JSX.Element {
  const columns = shape.at(-1) ?? 1;
  const perBlock = sizeOf(shape.slice(-2));
  const outer = shape.slice(0, -2);
  return (
    <figure class="blocks">
      <figcaption>
        <code>{name}</code> <span class="dtype">{dtype}</span> <Shape shape={shape} />
      </figcaption>
      {Array.from({ length: sizeOf(outer) }, (_, block) => (
        <div key={block}>
          {outer.length > 0 && <small class="muted">[{positionOf(outer, block).join(", ")}, :, :]</small>}
          <div class={shape.length < 2 ? "block wrapping" : "block"} style={{ "--columns": columns }}>
            {Array.from({ length: perBlock }, (_, offset) => cell(block * perBlock + offset))}
          </div>
        </div>
      ))}
    </figure>
  );
}
