import type { JSX } from "preact";
import { grouped } from "../../common/words";
import { changedCount, changeSummary, reasonFor } from "../../tensors/changes";
import { cellName, positionOf, sizeOf } from "../../tensors/layout";
import { CHANGES, type Subject } from "../../tensors/source";
import { useAnswer } from "../../ui/useAnswer";
import { Blocks } from "./Blocks";
import type { ViewProps } from "./props";

/** A larger tensor is shown as a list of its changed cells. */
const MOST_CELLS_IN_PLACE = 48;
const MOST_COLUMNS_IN_PLACE = 6;

export function Changes({ subject, source }: ViewProps): JSX.Element | null {
  const shown = useAnswer(async () => {
    const { tensor } = subject;
    const size = sizeOf(tensor.shape);
    const inPlace =
      size <= MOST_CELLS_IN_PLACE &&
      (tensor.shape.length < 2 || (tensor.shape.at(-1) ?? 0) <= MOST_COLUMNS_IN_PLACE);
    const from = subject.castFrom as NonNullable<Subject["castFrom"]>;
    const changes = await source("castChanges", from.tensor, tensor, from.by);
    return { tensor, size, changes, texts: inPlace ? await source("texts", tensor, 0, size) : null };
  }, [subject]);
  if (!shown) return null;

  const { tensor, size, changes, texts } = shown;
  const byIndex = new Map(changes.first.map((cell) => [cell.index, cell]));
  const unlisted = changedCount(changes) - changes.first.length;
  return (
    <>
      <p>{changeSummary(changes, size)}</p>
      {texts && (
        <Blocks
          name={subject.name}
          tensor={tensor}
          cell={(index) => {
            const cell = byIndex.get(index);
            return (
              <span key={index} class={`cell cast ${cell?.change ?? ""}`}>
                <span>
                  {cell && <span class="before">{cell.before} → </span>}
                  {cell?.after ?? texts[index]}
                </span>
                <small>{cell?.change ?? "same"}</small>
              </span>
            );
          }}
        />
      )}
      <dl class="reasons">
        {CHANGES.filter((change) => changes.counts[change]).map((change) => (
          <div key={change}>
            <dt class={`tag ${change}`}>{change}</dt>
            <dd>{reasonFor(change, tensor.dtype)}</dd>
          </div>
        ))}
      </dl>
      {!texts && changes.first.length > 0 && (
        <table class="listing">
          <thead>
            <tr>
              {["cell", "before", "after", "change"].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {changes.first.map(({ index, before, after, change }) => (
              <tr key={index}>
                <td>{cellName("", positionOf(tensor.shape, index))}</td>
                <td>{before}</td>
                <td>{after}</td>
                <td>
                  <span class={`tag ${change}`}>{change}</span>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {unlisted > 0 && <p class="muted">And {grouped(unlisted)} more.</p>}
    </>
  );
}
