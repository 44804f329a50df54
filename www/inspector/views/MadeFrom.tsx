// Where a number came from: the cells that made it, and the sum written out.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { grouped } from "../../common/words";
import type { Terms } from "../../tensors/accounts";
import { cellName, coordinate, extent, flatIndex, movedTo } from "../../tensors/layout";
import type { Subject, Viewpoint } from "../../tensors/source";
import { useAnswer } from "../../ui/useAnswer";
import { IndexSlider } from "./controls";
import { LitCells, litCellsOf } from "./LitCells";
import { MOST_IN_PATCH, Patch, planeName, planeThrough, useStretch } from "./Patch";
import type { ViewProps } from "./props";
import { remarkOn, writtenOut } from "./writtenOut";

const MOST_RESULT_ROWS = 4;

export function MadeFrom({ subject, source, viewpoint, onViewpoint }: ViewProps): JSX.Element | null {
  const { rule, inputs } = subject.combinedFrom as NonNullable<Subject["combinedFrom"]>;
  const { position } = viewpoint;
  const [term, setTerm] = useState(0);
  // All parts come in one answer, so that the picture and the sum never disagree.
  const answer = useAnswer(async () => {
    const cell = flatIndex(subject.tensor.shape, position);
    const terms = await source("terms", rule, cell, term);
    const [[text], ...sides] = await Promise.all([
      source("texts", subject.tensor, cell, 1),
      ...inputs.map((input, side) => litCellsOf(input, terms, side, source)),
    ]);
    return { terms, sides, equation: writtenOut(cellName(subject.name, position), terms, text) };
  }, [subject, String(position), term]);
  if (!answer) return null;

  const { terms, sides, equation } = answer;
  const sliding = terms.spans[0].flatMap(({ slides }, axis) =>
    slides && axis < position.length ? axis : [],
  );
  return (
    <>
      <p class="muted">Choose a cell of the result, or move with the arrow keys, to see what made it.</p>
      <Result
        subject={subject}
        source={source}
        viewpoint={planeThrough(position, sliding)}
        onViewpoint={(next: Viewpoint) => onViewpoint({ ...viewpoint, position: next.position })}
      />
      <div class="equation" role="status">
        <p>{equation}</p>
        <p class="muted">{remarkOn(terms)}</p>
      </div>
      {terms.count > terms.together && <TermSlider terms={terms} term={term} onTerm={setTerm} />}
      <div class="side-by-side">
        {sides.map((side, at) => (
          <LitCells key={at} {...side} />
        ))}
      </div>
    </>
  );
}

function Result(props: ViewProps): JSX.Element {
  const { subject, source, viewpoint, onViewpoint } = props;
  const { name, tensor } = subject;
  const { rowAxis, columnAxis, position } = viewpoint;
  const [row, column] = [coordinate(position, rowAxis), coordinate(position, columnAxis)];
  const height = extent(tensor.shape, rowAxis);
  // A result that almost fits is shown whole, or it would seem to have another shape.
  const mostRows = height <= MOST_IN_PATCH ? height : MOST_RESULT_ROWS;
  const rows = useStretch(row, height, mostRows);
  const columns = useStretch(column, extent(tensor.shape, columnAxis));
  const corner = movedTo(viewpoint, rows.first, columns.first);
  const block = useAnswer(
    async () => ({ rows, columns, texts: await source("window", tensor, corner, rows.count, columns.count) }),
    [tensor.id, JSON.stringify(corner)],
  );
  const inSight = (axis: number): number =>
    axis === rowAxis ? mostRows : axis === columnAxis ? MOST_IN_PATCH : 1;
  return (
    <>
      <figure class="patched">
        <figcaption>
          <code>{planeName(name, viewpoint)}</code>
        </figcaption>
        <Patch
          {...{ name, shape: tensor.shape, viewpoint, rows, columns, onViewpoint }}
          look={(r, c) => ({
            text: block?.texts[r - block.rows.first]?.[c - block.columns.first],
            marks: r === row && c === column ? "chosen" : "",
          })}
        />
      </figure>
      <div class="controls paired">
        {tensor.shape.map(
          (size, axis) => size > inSight(axis) && <IndexSlider key={axis} {...props} axis={axis} />,
        )}
      </div>
    </>
  );
}

interface SliderProps {
  terms: Terms;
  term: number;
  onTerm: (term: number) => void;
}

function TermSlider({ terms: { count, together, start, terms }, term, onTerm }: SliderProps): JSX.Element {
  const shown = `${grouped(start + 1)} to ${grouped(start + terms.length)} of ${grouped(count)}`;
  return (
    <div class="controls">
      <span class="index-slider term-slider">
        <span class="axis-name">terms</span>
        <input
          type="range"
          aria-label="Terms written out"
          aria-valuetext={shown}
          max={count - 1}
          step={together}
          value={term}
          onInput={({ currentTarget }) => onTerm(currentTarget.valueAsNumber)}
        />
        <span class="muted">{shown}</span>
      </span>
    </div>
  );
}
