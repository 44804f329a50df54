import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { listed } from "../../common/words";
import { cellName, positionOf, sizeOf } from "../../tensors/layout";
import { useAnswer } from "../../ui/useAnswer";
import { Blocks } from "./Blocks";
import type { ViewProps } from "./props";

const MOST_NAMED = 4;

export function Moves({ subject, source }: ViewProps): JSX.Element | null {
  const [pointed, setPointed] = useState({ side: 0, index: 0 });
  // The inputs, then the result, whose cells come from themselves.
  const sides = useAnswer(() => {
    const cells = Array.from({ length: sizeOf(subject.tensor.shape) }, (_, index) => index);
    return Promise.all(
      [...(subject.movedFrom ?? []), { ...subject, cells }].map(async ({ name, tensor, cells }) => ({
        name,
        tensor,
        cells,
        texts: await source("texts", tensor, 0, sizeOf(tensor.shape)),
      })),
    );
  }, [subject]);
  if (!sides) return null;

  const result = sides.length - 1;
  const from = sides[pointed.side]?.texts[pointed.index] === undefined ? { side: 0, index: 0 } : pointed;
  const reached = sides[from.side].cells.flatMap((cell, index) => (cell === from.index ? [index] : []));
  const linked = (side: number, index: number): boolean =>
    side === from.side
      ? index === from.index
      : (side === result || from.side === result) &&
        reached.some((cell) => sides[side].cells[cell] === index);
  const named = (side: number, index: number): string =>
    cellName(sides[side].name, positionOf(sides[side].tensor.shape, index));

  function sentence(): string {
    const start = named(from.side, from.index);
    if (from.side === result) {
      const origins = sides?.slice(0, -1).map(({ cells }, side) => named(side, cells[from.index]));
      return `${start} came from ${listed(origins ?? [])}`;
    }
    const names = reached.slice(0, MOST_NAMED).map((index) => named(result, index));
    if (reached.length > MOST_NAMED) names.push(`${reached.length - MOST_NAMED} more`);
    return names.length ? `${start} went to ${listed(names)}` : `${start} was left out`;
  }

  function onKeyDown(event: KeyboardEvent, side: number, index: number): void {
    const row = sides?.[side].tensor.shape.at(-1) ?? 1;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    if (!step) return;
    event.preventDefault();
    (event.currentTarget as HTMLElement).closest("figure")?.querySelectorAll("button")[index + step]?.focus();
  }

  return (
    <>
      <p class="muted">Point at a cell, or reach it with the arrow keys, to see where it went.</p>
      <div class="side-by-side">
        {sides.map(({ name, tensor, texts }, side) => (
          <Blocks
            key={side}
            name={name}
            tensor={tensor}
            cell={(index) => (
              <button
                key={index}
                type="button"
                class={linked(side, index) ? "cell linked" : "cell"}
                tabIndex={index === (side === from.side ? from.index : 0) ? 0 : -1}
                onPointerEnter={() => setPointed({ side, index })}
                onFocus={() => setPointed({ side, index })}
                onKeyDown={(event) => onKeyDown(event, side, index)}
              >
                {texts[index]}
              </button>
            )}
          />
        ))}
      </div>
      <p class="reading" role="status">
        {sentence()}
      </p>
    </>
  );
}
