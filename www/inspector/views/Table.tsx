import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { shapeText } from "../../common/words";
import { cellName, coordinate, extent, movedTo, sizeOf } from "../../tensors/layout";
import { axisClass } from "../../ui/Shape";
import { useAnswer } from "../../ui/useAnswer";
import { IndexSlider, PlaneControls } from "./controls";
import type { ViewProps } from "./props";
import { type Track, useTrack } from "./useTrack";

// Lengths in em of the table's monospaced font.
const ROW_HEIGHT = 2.2;
const CHARACTER = 0.6;
const PADDING = 1.5;
const MOST_ROWS = 12;
const LONG_AXIS = 100;
const COLUMN_CHARACTERS = { least: 3, most: 26 };
/** Cells fetched beyond those in sight, so that ordinary scrolling never waits for the worker. */
const MARGIN = { rows: 16, columns: 4 };

export function Table(props: ViewProps): JSX.Element {
  const { shape } = props.subject.tensor;
  if (sizeOf(shape) === 0) {
    return (
      <p class="empty">
        No values: shape {shapeText(shape)} has nothing along axis {shape.indexOf(0)}.
      </p>
    );
  }
  return (
    <>
      <PlaneControls {...props} />
      <Grid {...props} />
    </>
  );
}

function Grid(props: ViewProps): JSX.Element {
  const { subject, source, viewpoint, onViewpoint } = props;
  const { tensor } = subject;
  const { rowAxis, columnAxis, position } = viewpoint;
  const [rowCount, columnCount] = [extent(tensor.shape, rowAxis), extent(tensor.shape, columnAxis)];
  const [row, column] = [coordinate(position, rowAxis), coordinate(position, columnAxis)];

  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState({ width: 600, em: 16 });
  const [characters, setCharacters] = useState(COLUMN_CHARACTERS.least);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const observer = new ResizeObserver(() =>
      setBox({ width: element.clientWidth, em: Number.parseFloat(getComputedStyle(element).fontSize) }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const widthOf = (length: number): number => Math.ceil((length * CHARACTER + PADDING) * box.em);
  const rowHeight = Math.round(ROW_HEIGHT * box.em);
  const indexWidth = rowAxis === null ? 0 : widthOf(String(rowCount - 1).length);
  const columnWidth = Math.min(
    widthOf(Math.max(characters, String(columnCount - 1).length)),
    box.width - indexWidth,
  );
  const rows = useTrack(rowCount, rowHeight, MOST_ROWS * rowHeight);
  const columns = useTrack(columnCount, columnWidth, box.width - indexWidth);

  const plane = JSON.stringify(movedTo(viewpoint, 0, 0));
  const block = useAnswer(async () => {
    const top = Math.max(0, rows.first - MARGIN.rows);
    const left = Math.max(0, columns.first - MARGIN.columns);
    const height = Math.min(rowCount - top, rows.fitting + 2 * MARGIN.rows);
    const width = Math.min(columnCount - left, columns.fitting + 2 * MARGIN.columns);
    return {
      top,
      left,
      tensor,
      texts: await source("window", tensor, movedTo(viewpoint, top, left), height, width),
    };
  }, [tensor.id, plane, rows.first, columns.first, columns.fitting]);
  const textAt = (r: number, c: number): string | undefined => block?.texts[r - block.top]?.[c - block.left];

  // Columns only widen while one tensor is in view, so that scrolling does not make them jitter.
  const measured = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (!block) return;
    const least = measured.current === block.tensor.id ? characters : COLUMN_CHARACTERS.least;
    measured.current = block.tensor.id;
    setCharacters(
      Math.min(COLUMN_CHARACTERS.most, Math.max(least, ...block.texts.flat().map((text) => text.length))),
    );
  }, [block]);

  useLayoutEffect(() => {
    const reveal = (track: Track, index: number): number =>
      track.startAt(Math.max(Math.min(track.first, index), index - track.fitting + 1));
    scroller.current?.scrollTo(reveal(columns, column), reveal(rows, row));
  }, [row, column, rowAxis, columnAxis]);

  function onKeyDown(event: KeyboardEvent): void {
    const far = event.ctrlKey || event.metaKey || columnAxis === null;
    const target = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - rows.fitting, column],
      PageDown: [row + rows.fitting, column],
      Home: [far ? 0 : row, 0],
      End: [far ? rowCount - 1 : row, columnCount - 1],
    }[event.key];
    if (!target) return;
    event.preventDefault();
    onViewpoint(movedTo(viewpoint, target[0], target[1]));
  }

  function onWheel(event: WheelEvent): void {
    if (!rows.compressed || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    const step = Math.sign(event.deltaY) * Math.ceil(Math.abs(event.deltaY) / rowHeight);
    scroller.current?.scrollTo({ top: rows.startAt(rows.first + step) });
  }

  const height = (rows.fitting + (columnAxis === null ? 0 : 1)) * rowHeight;
  const activeInSight = rows.indices.includes(row) && columns.indices.includes(column);
  const headerRows = columnAxis === null ? 0 : 1;
  const headerColumns = rowAxis === null ? 0 : 1;
  return (
    <>
      <div
        class="grid-scroller"
        ref={scroller}
        style={{
          height: `calc(${height}px + ${columns.travel ? "var(--scroll-bar)" : "0px"})`,
          overflowX: columns.travel ? "scroll" : "hidden",
          overflowY: rows.travel ? "scroll" : "hidden",
        }}
        onWheel={onWheel}
        onScroll={({ currentTarget }) => {
          rows.scrolledTo(currentTarget.scrollTop);
          columns.scrolledTo(currentTarget.scrollLeft);
        }}
      >
        <div style={{ width: `calc(100% + ${columns.travel}px)`, height: `calc(100% + ${rows.travel}px)` }}>
          <table
            class={tensor.dtype === "string" ? "grid texts" : "grid"}
            // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: this is ARIA's own data grid pattern
            role="grid"
            tabIndex={0}
            aria-label={`Values of ${subject.name}`}
            aria-rowcount={rowCount + headerRows}
            aria-colcount={columnCount + headerColumns}
            aria-activedescendant={activeInSight ? `${id}-${row}-${column}` : undefined}
            style={{ width: `${indexWidth + columns.fitting * columnWidth}px`, "--row": `${rowHeight}px` }}
            onKeyDown={onKeyDown}
          >
            <colgroup>{rowAxis !== null && <col style={{ width: `${indexWidth}px` }} />}</colgroup>
            {columnAxis !== null && (
              <thead>
                <tr aria-rowindex={1} class={axisClass(columnAxis)}>
                  {rowAxis !== null && <td class="corner" />}
                  {columns.indices.map((c, key) => (
                    <th key={key} scope="col" aria-colindex={c + 1 + headerColumns}>
                      {c}
                    </th>
                  ))}
                </tr>
              </thead>
            )}
            <tbody>
              {rows.indices.map((r, rowKey) => (
                <tr key={rowKey} aria-rowindex={r + 1 + headerRows}>
                  {rowAxis !== null && (
                    <th scope="row" class={axisClass(rowAxis)}>
                      {r}
                    </th>
                  )}
                  {columns.indices.map((c, key) => (
                    <td
                      key={key}
                      id={r === row && c === column ? `${id}-${r}-${c}` : undefined}
                      class={r === row && c === column ? "value active" : "value"}
                      aria-colindex={c + 1 + headerColumns}
                      onPointerDown={() => onViewpoint(movedTo(viewpoint, r, c))}
                    >
                      {textAt(r, c)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
      <CellReading {...props} />
      <div class="controls">
        {rowAxis !== null && rowCount > LONG_AXIS && (
          <IndexSlider {...props} axis={rowAxis} label="Go to row" />
        )}
        {columnAxis !== null && columnCount > LONG_AXIS && (
          <IndexSlider {...props} axis={columnAxis} label="Go to column" />
        )}
      </div>
    </>
  );
}

/** The chosen cell in full, however long it is. */
export function CellReading({ subject, source, viewpoint }: ViewProps): JSX.Element {
  const reading = useAnswer(async () => {
    const [[text]] = await source("window", subject.tensor, viewpoint, 1, 1);
    return `${cellName(subject.name, viewpoint.position)} = ${text}`;
  }, [subject.tensor.id, subject.name, String(viewpoint.position)]);
  return <p class="reading">{reading}</p>;
}
