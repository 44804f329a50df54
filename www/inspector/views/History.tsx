import type { JSX } from "preact";
import { sizeOf } from "../../tensors/layout";
import { Prose } from "../../ui/Prose";
import { Shape } from "../../ui/Shape";
import { useAnswer } from "../../ui/useAnswer";
import type { ViewProps } from "./props";

const MOST_CELLS = 12;

export function History({ subject, source }: ViewProps): JSX.Element {
  const entries = useAnswer(
    () =>
      Promise.all(
        (subject.history ?? []).map(async (entry) => ({
          ...entry,
          texts: await source("texts", entry.tensor, 0, Math.min(MOST_CELLS, sizeOf(entry.tensor.shape))),
        })),
      ),
    [subject],
  );
  return (
    <>
      <p class="muted">Each value that the variable has held, oldest first. Changed cells are in bold.</p>
      <ol class="timeline">
        {entries?.map(({ label, tensor, texts }, time) => (
          <li key={time}>
            <p>
              <Prose text={label} /> <Shape shape={tensor.shape} />
            </p>
            <div class="block wrapping">
              {texts.map((text, index) => (
                <span
                  key={index}
                  class={time && entries[time - 1].texts[index] !== text ? "cell linked" : "cell"}
                >
                  {text}
                </span>
              ))}
              {sizeOf(tensor.shape) > texts.length && <span class="cell">…</span>}
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
