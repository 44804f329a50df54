// The part of an input around the terms that are written out, with every cell lit that the result uses.
import type { JSX } from "preact";
import type { Span, Terms } from "../../tensors/accounts";
import { coordinate, extent, movedTo } from "../../tensors/layout";
import type { Origin, TensorSource, Viewpoint } from "../../tensors/source";
import { Shape } from "../../ui/Shape";
import { type Look, MOST_IN_PATCH, Patch, planeName, planeThrough, type Stretch } from "./Patch";

/** A patch grows this far to hold all the terms that are written out. */
const MOST_WHEN_GROWN = 9;
const SINGLE: Span = { first: 0, last: 0, step: 1, before: 0, after: 0, slides: false };

interface Along extends Stretch {
  span: Span;
  length: number;
}

interface Props extends Origin {
  viewpoint: Viewpoint;
  rows: Along;
  columns: Along;
  /** Of the cells that are no padding. */
  texts: string[][];
  /** The positions of the terms that are written out, as text. */
  written: Set<string>;
  /** What stands in a cell of padding. */
  filler: string;
}

export async function litCellsOf(
  { name, tensor }: Origin,
  { spans, terms }: Terms,
  side: number,
  source: TensorSource,
): Promise<Props> {
  const positions = terms.map((term) => term[side].position);
  const axesThat = (test: (span: Span) => boolean): number[] =>
    spans[side].flatMap((span, axis) => (test(span) ? axis : [])).reverse();
  const preferred = [...axesThat(({ slides }) => slides), ...axesThat(({ first, last }) => last > first)];
  const viewpoint = planeThrough(positions[0], preferred);

  const [rows, columns] = [viewpoint.rowAxis, viewpoint.columnAxis].map((axis): Along => {
    const [span, length] = [axis === null ? SINGLE : spans[side][axis], extent(tensor.shape, axis)];
    const used = positions.map((position) => coordinate(position, axis));
    const [least, reach] = [Math.min(...used), Math.max(...used) - Math.min(...used) + 1];
    const padded = span.before + length + span.after;
    // A small input is drawn whole, and a large one with a cell to spare on each side of the terms.
    const wanted = reach >= MOST_IN_PATCH ? Math.min(reach, MOST_WHEN_GROWN) : reach + 2;
    const count = padded <= MOST_IN_PATCH + 1 ? padded : Math.min(padded, wanted);
    const centred = least - Math.max(0, Math.floor((count - reach) / 2));
    return {
      span,
      length,
      count,
      first: Math.max(-span.before, Math.min(centred, length + span.after - count)),
    };
  });
  const [top, left] = [rows, columns].map(({ first }) => Math.max(0, first));
  const [height, width] = [rows, columns].map(
    ({ first, count, length }) => Math.min(length, first + count) - Math.max(0, first),
  );
  const corner = movedTo(viewpoint, top, left);
  const texts = height > 0 && width > 0 ? await source("window", tensor, corner, height, width) : [];
  const written = new Set(positions.map(String));
  return { name, tensor, viewpoint, rows, columns, texts, written, filler: spans.length > 1 ? "0" : "·" };
}

const isUsed = ({ span: { first, last, step } }: Along, at: number): boolean =>
  at >= first && at <= last && (at - first) % step === 0;
const isPadding = ({ length }: Along, at: number): boolean => at < 0 || at >= length;

export function LitCells(props: Props): JSX.Element {
  const { name, tensor, viewpoint, rows, columns, texts, written, filler } = props;
  function look(row: number, column: number): Look {
    const isWritten = written.has(String(movedTo(viewpoint, row, column).position));
    const light = isWritten ? "lit written" : isUsed(rows, row) && isUsed(columns, column) ? "lit" : "";
    if (isPadding(rows, row) || isPadding(columns, column))
      return { text: filler, marks: `padding ${light}` };
    return { text: texts[row - Math.max(0, rows.first)][column - Math.max(0, columns.first)], marks: light };
  }
  const isPart = rows.count < rows.length || columns.count < columns.length;
  return (
    <figure class="patched">
      <figcaption>
        <code>{planeName(name, viewpoint)}</code> <Shape shape={tensor.shape} />
        {isPart && <Overview rows={rows} columns={columns} />}
      </figcaption>
      <Patch {...{ name, shape: tensor.shape, viewpoint, rows, columns, look }} />
    </figure>
  );
}

/** The whole plane in small, with the place of the cells that are used. */
function Overview({ rows, columns }: Pick<Props, "rows" | "columns">): JSX.Element {
  const [y, x] = [rows, columns].map(({ span, length }) => ({
    start: `${(100 * span.first) / length}%`,
    size: `${(100 * (span.last - span.first + 1)) / length}%`,
  }));
  const ratio = Math.max(1 / 3, Math.min(3, columns.length / rows.length));
  return (
    <svg class="overview" style={{ "--ratio": ratio }} role="img" aria-label="Where the lit cells lie">
      <rect x={x.start} y={y.start} width={x.size} height={y.size} />
    </svg>
  );
}
