// A ragged tensor's rows, above the row splits and the values that they are cut from.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../common/words";
import { cellName, firstViewpoint } from "../../tensors/layout";
import type { TensorRef, TensorSource } from "../../tensors/source";
import { useAnswer } from "../../ui/useAnswer";
import { brief } from "./brief";
import { IndexSlider } from "./controls";
import { indicesOf, type Stretch, useStretch } from "./Patch";
import type { ViewProps } from "./props";

const MOST = { rows: 8, innerRows: 6, values: 12, inValue: 4 };

/** A value's text, or a row with as many of its items as are drawn. */
type Piece = string | { items: Piece[]; length: number };

async function valueTexts(
  source: TensorSource,
  values: TensorRef,
  { first, count }: Stretch,
): Promise<string[]> {
  const { shape } = values;
  if (count <= 0) return [];
  if (shape.length === 1) return (await source("texts", values, first, count)).map(brief);
  const position = shape.map((_, axis) => (axis ? 0 : first));
  const rows = await source(
    "window",
    values,
    { rowAxis: 0, columnAxis: shape.length - 1, position },
    count,
    MOST.inValue,
  );
  const more = shape.length > 2 || shape[1] > MOST.inValue ? ["…"] : [];
  return Array.from(
    { length: count },
    (_, at) => `[${[...(rows[at] ?? []).map(brief), ...more].join(", ")}]`,
  );
}

const boundsOf = async (
  source: TensorSource,
  splits: TensorRef,
  { first, count }: Stretch,
): Promise<number[]> => [...(await source("sample", splits, first, [{ count: count + 1, stride: 1 }]))];

async function piecesOf(
  source: TensorSource,
  values: TensorRef,
  [splits, ...inner]: TensorRef[],
  stretch: Stretch,
  most: number,
): Promise<Piece[]> {
  if (!splits) return valueTexts(source, values, stretch);
  const bounds = await boundsOf(source, splits, stretch);
  return Promise.all(
    bounds.slice(1).map(async (end, at) => {
      const length = end - bounds[at];
      const part = {
        first: bounds[at],
        count: Math.min(length, inner.length ? Math.min(most, MOST.innerRows) : most),
      };
      // Each level draws fewer, so that a deep tensor takes few questions.
      return { length, items: await piecesOf(source, values, inner, part, Math.floor(most / 2)) };
    }),
  );
}

function Items({ piece }: { piece: Piece }): JSX.Element {
  if (typeof piece === "string") return <span class="spot">{piece}</span>;
  const more = piece.length - piece.items.length;
  return (
    <span class="ragged-items">
      {piece.items.map((item, at) => (
        <Items key={at} piece={item} />
      ))}
      {piece.length === 0 && <span class="muted">empty</span>}
      {more > 0 && <span class="muted">+{more}</span>}
    </span>
  );
}

interface StripProps {
  label: string;
  length: number;
  first: number;
  texts: string[];
  /** The first and the last index to light. */
  lit: [number, number];
}

function Strip({ label, length, first, texts, lit }: StripProps): JSX.Element {
  return (
    <figure class="strip">
      <figcaption>
        <code>{label}</code>
      </figcaption>
      {first > 0 && <span class="muted">…</span>}
      {texts.map((text, offset) => (
        <span key={offset} class="numbered">
          <small>{first + offset}</small>
          <span class={first + offset >= lit[0] && first + offset <= lit[1] ? "spot lit" : "spot"}>
            {text}
          </span>
        </span>
      ))}
      {first + texts.length < length && <span class="muted">…</span>}
    </figure>
  );
}

/** Follows one row through each level's splits, down to the values. */
async function stripsOf(source: TensorSource, values: TensorRef, levels: TensorRef[], row: number) {
  const strips: StripProps[] = [];
  const ranges: string[] = [];
  let [start, end] = [row, row + 1];
  for (const [level, tensor] of [...levels, values].entries()) {
    const [length] = tensor.shape;
    const count = Math.min(length, MOST.values);
    const first = Math.max(0, Math.min(start - 2, length - count));
    const texts = await valueTexts(source, tensor, { first, count });
    const names =
      levels.length > 1 ? [`nested_row_splits[${level}]`, "flat_values"] : ["row_splits", "values"];
    const isValues = level === levels.length;
    strips.push({
      label: names[Number(isValues)],
      length,
      first,
      texts,
      lit: [start, isValues ? end - 1 : end],
    });
    if (isValues) break;
    [start, end] = await source("sample", tensor, start, [{ count: 2, stride: end - start }]);
    ranges.push(`${start}:${end}`);
  }
  return { strips, range: ranges[0], row };
}

export function Ragged({ subject, source }: ViewProps): JSX.Element | null {
  const levels = subject.composite?.parts ?? [];
  const length = levels[0].shape[0] - 1;
  const [wanted, setRow] = useState(0);
  const row = Math.max(0, Math.min(wanted, length - 1));
  const stretch = useStretch(row, length, MOST.rows);
  const shown = useAnswer(
    async () => ({ stretch, rows: await piecesOf(source, subject.tensor, levels, stretch, MOST.values) }),
    [subject, stretch.first],
  );
  const followed = useAnswer(
    async () => (length > 0 ? stripsOf(source, subject.tensor, levels, row) : undefined),
    [subject, row],
  );
  if (length <= 0) return <p class="empty">No rows: its row splits are just [0].</p>;
  if (!shown || !followed) return null;

  function onKeyDown(event: KeyboardEvent): void {
    const next = { ArrowUp: row - 1, ArrowDown: row + 1, Home: 0, End: length - 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    setRow(next);
  }
  return (
    <>
      <p class="muted">
        {counted(length, "row")}, cut from one list of values. Choose a row to see where it starts and ends.
      </p>
      <div
        class="ragged-rows"
        role="listbox"
        tabIndex={0}
        aria-label={`Rows of ${subject.name}`}
        aria-activedescendant={`row-${subject.tensor.id}-${row}`}
        onKeyDown={onKeyDown}
      >
        {indicesOf(shown.stretch).map((at, offset) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list takes the keys
          <div
            key={at}
            id={`row-${subject.tensor.id}-${at}`}
            role="option"
            aria-selected={at === row}
            onClick={() => setRow(at)}
          >
            <span class="ragged-index axis-0">{at}</span>
            <Items piece={shown.rows[offset]} />
          </div>
        ))}
      </div>
      {length > MOST.rows && (
        <div class="controls">
          <IndexSlider
            subject={{ ...subject, tensor: { ...subject.tensor, shape: [length] } }}
            viewpoint={{ ...firstViewpoint([length]), position: [row] }}
            onViewpoint={({ position }) => setRow(position[0])}
            axis={0}
            label="Go to row"
          />
        </div>
      )}
      <p class="reading" role="status">
        {cellName(subject.name, [followed.row])} = values[{followed.range}]
      </p>
      {followed.strips.map((strip) => (
        <Strip key={strip.label} {...strip} />
      ))}
    </>
  );
}
