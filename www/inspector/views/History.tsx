import type { JSX } from "preact";
import { counted, grouped } from "../../common/words";
import { cellName, positionOf, sizeOf } from "../../tensors/layout";
import type { HistoryEntry, TensorSource } from "../../tensors/source";
import { Prose } from "../../ui/Prose";
import { Shape } from "../../ui/Shape";
import { useAnswer } from "../../ui/useAnswer";
import type { ViewProps } from "./props";

const MOST_CELLS = 12;

/** A small value whole. Of a large one, the cells that changed, wherever they lie. */
async function withCells(entry: HistoryEntry, source: TensorSource) {
  const { tensor, changed } = entry;
  const size = sizeOf(tensor.shape);
  const isPicked = size > MOST_CELLS && !!changed;
  const texts = isPicked
    ? (await Promise.all(changed.first.map((index) => source("texts", tensor, index, 1)))).flat()
    : await source("texts", tensor, 0, Math.min(MOST_CELLS, size));
  const cells = texts.map((text, at) => ({ text, index: isPicked ? changed.first[at] : at }));
  return { ...entry, size, isPicked, cells, unlisted: (isPicked ? changed.count : size) - cells.length };
}

export function History({ subject, source }: ViewProps): JSX.Element {
  const entries = useAnswer(
    () => Promise.all((subject.history ?? []).map((entry) => withCells(entry, source))),
    [subject],
  );
  return (
    <>
      <p class="muted">Each value that the variable has held, oldest first. Changed cells are in bold.</p>
      <ol class="timeline">
        {entries?.map(({ label, tensor, changed, isDestroyed, size, isPicked, cells, unlisted }, time) => (
          <li key={time}>
            <p>
              <Prose text={label} /> {!isDestroyed && <Shape shape={tensor.shape} />}{" "}
              <span class="muted">
                {isDestroyed && "removed the variable"}
                {changed?.count === 0 && "changed nothing"}
                {isPicked &&
                  !!changed?.count &&
                  `changed ${grouped(changed.count)} of ${counted(size, "cell")}`}
              </span>
            </p>
            {!isDestroyed && (
              <div class="block wrapping">
                {cells.map(({ text, index }) => (
                  <span key={index} class={changed?.first.includes(index) ? "cell linked" : "cell"}>
                    {isPicked && <small>{cellName("", positionOf(tensor.shape, index))}</small>}
                    {text}
                  </span>
                ))}
                {unlisted > 0 && <span class="cell">…</span>}
              </div>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
