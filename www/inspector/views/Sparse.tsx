// A sparse tensor as a grid, beside its indices and values.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted, grouped } from "../../common/words";
import { cellName, coordinate, extent, firstViewpoint, movedTo, sizeOf } from "../../tensors/layout";
import type { TensorRef, TensorSource } from "../../tensors/source";
import { useAnswer } from "../../ui/useAnswer";
import { brief } from "./brief";
import { IndexSlider } from "./controls";
import { MOST_IN_PATCH, Patch, planeName, planeThrough, useStretch } from "./Patch";
import type { ViewProps } from "./props";

const MOST_LISTED = 7;

const numbersIn = async (
  source: TensorSource,
  tensor: TensorRef,
  start: number,
  count: number,
): Promise<number[]> => (count ? [...(await source("sample", tensor, start, [{ count, stride: 1 }]))] : []);

export function Sparse({ subject, source }: ViewProps): JSX.Element | null {
  const [indices, denseShape] = subject.composite?.parts ?? [];
  const found = useAnswer(async () => {
    const shape = await numbersIn(source, denseShape, 0, denseShape.shape[0]);
    const first = await numbersIn(source, indices, 0, indices.shape[0] && shape.length);
    return { subject, indices, shape, first };
  }, [subject]);
  if (!found) return null;
  if (found.shape.some((size) => size <= 0))
    return <p class="empty">No cells: its dense shape holds none.</p>;
  return <Grid key={found.indices.id} {...found} source={source} />;
}

interface Props extends Pick<ViewProps, "subject" | "source"> {
  indices: TensorRef;
  shape: number[];
  /** The index of the first entry, if there is one. */
  first: number[];
}

function Grid({ subject, source, indices, shape, first }: Props): JSX.Element {
  const { name, tensor: values } = subject;
  const [count] = values.shape;
  const [wanted, setPosition] = useState(first);
  const [listed, setListed] = useState(0);
  const position = shape.map((size, axis) => Math.max(0, Math.min(wanted[axis] ?? 0, size - 1)));
  const viewpoint = planeThrough(position, []);
  const [row, column] = [coordinate(position, viewpoint.rowAxis), coordinate(position, viewpoint.columnAxis)];
  const rows = useStretch(row, extent(shape, viewpoint.rowAxis));
  const columns = useStretch(column, extent(shape, viewpoint.columnAxis));
  const placeOf = (r: number, c: number): number[] => movedTo(viewpoint, r, c).position;
  const corner = placeOf(rows.first, columns.first);

  const stored = useAnswer(async () => {
    const last = placeOf(rows.first + rows.count - 1, columns.first + columns.count - 1);
    const entries = await source("entriesWithin", indices, corner, last);
    const texts = await Promise.all(entries.map(({ number }) => source("texts", values, number, 1)));
    return new Map(entries.map((entry, at) => [String(entry.position), { ...entry, text: texts[at][0] }]));
  }, [String(corner)]);
  const here = stored?.get(String(position));
  const stretch = useStretch(listed, count, MOST_LISTED);
  const list = useAnswer(async () => {
    const rank = shape.length;
    const numbers = await numbersIn(source, indices, stretch.first * rank, stretch.count * rank);
    const texts = await source("texts", values, stretch.first, stretch.count);
    return texts.map((text, at) => ({
      number: stretch.first + at,
      text,
      index: numbers.slice(at * rank, (at + 1) * rank),
    }));
  }, [stretch.first]);

  function onViewpoint(next: { position: number[] }): void {
    setPosition(next.position);
    setListed(stored?.get(String(next.position))?.number ?? listed);
  }
  async function goToEntry(number: number): Promise<void> {
    if (number < 0 || number >= count) return;
    setListed(number);
    setPosition(await numbersIn(source, indices, number * shape.length, shape.length));
  }
  const sized = (sizes: number[]): ViewProps["subject"] => ({ name, tensor: { ...values, shape: sizes } });
  const inSight = (axis: number): number => (axis >= shape.length - 2 ? MOST_IN_PATCH : 1);

  return (
    <>
      <p class="muted">
        It stores {grouped(count)} of its {counted(sizeOf(shape), "cell")}. Choose a cell, or an entry of the
        list.
      </p>
      <div class="side-by-side">
        <figure class="patched">
          <figcaption>
            <code>{planeName(name, viewpoint)}</code>
          </figcaption>
          <Patch
            {...{ name, shape, viewpoint, rows, columns, onViewpoint }}
            look={(r, c) => {
              const text = stored?.get(String(placeOf(r, c)))?.text;
              const marks = `${text ? "lit" : "absent"} ${r === row && c === column ? "chosen" : ""}`;
              return { text: text ?? "·", marks };
            }}
          />
        </figure>
        <table class="listing entries" aria-label={`Entries of ${name}`}>
          <thead>
            <tr>
              <th scope="col">entry</th>
              <th scope="col">indices</th>
              <th scope="col">values</th>
            </tr>
          </thead>
          <tbody>
            {list?.map(({ number, index, text }) => (
              <tr key={number} class={String(index) === String(position) ? "current" : undefined}>
                <td>{number}</td>
                <td>
                  <button type="button" class="link" onClick={() => goToEntry(number)}>
                    [{index.join(", ")}]
                  </button>
                </td>
                <td title={text}>{brief(text)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="reading" role="status">
        {cellName(name, position)} {here ? `= values[${here.number}] = ${here.text}` : "is not stored"}
      </p>
      <div class="controls">
        {shape.map(
          (size, axis) =>
            size > inSight(axis) && (
              <IndexSlider key={axis} subject={sized(shape)} {...{ viewpoint, onViewpoint, axis }} />
            ),
        )}
        {count > MOST_LISTED && (
          <IndexSlider
            subject={sized([count])}
            viewpoint={{ ...firstViewpoint([count]), position: [listed] }}
            onViewpoint={(next) => goToEntry(next.position[0])}
            axis={0}
            label="entry"
          />
        )}
      </div>
    </>
  );
}
