import type { JSX } from "preact";
import { shortNumber } from "../../common/words";
import { extent, flatIndex, isComplex, movedTo, stridesOf } from "../../tensors/layout";
import { useAnswer } from "../../ui/useAnswer";
import { PlaneControls } from "./controls";
import { type Colour, Pixels, thinned } from "./paint";
import type { ViewProps } from "./props";
import { CellReading } from "./Table";

const MOST_CELLS = 400;
const MOST_ELONGATED = 8;

// Lightness carries the order in both ramps, so they read without colour vision too.
const RISING: Colour[] = [
  [24, 38, 74],
  [22, 110, 125],
  [96, 184, 140],
  [250, 236, 170],
];
const AROUND_ZERO: Colour[] = [
  [28, 70, 150],
  [130, 175, 225],
  [246, 244, 238],
  [240, 170, 90],
  [165, 70, 10],
];
const NOT_FINITE: Colour = [220, 0, 160];

function colourAt(ramp: Colour[], share: number): number[] {
  const place = Math.max(0, Math.min(1, share)) * (ramp.length - 1);
  const low = Math.min(Math.floor(place), ramp.length - 2);
  return ramp[low].map((channel, index) => channel + (ramp[low + 1][index] - channel) * (place - low));
}

export function Heatmap(props: ViewProps): JSX.Element {
  const { subject, source, viewpoint, onViewpoint } = props;
  const { tensor } = subject;
  const corner = movedTo(viewpoint, 0, 0);
  const summary = useAnswer(() => source("summary", tensor), [tensor.id]);
  const map = useAnswer(async () => {
    if (!summary) return undefined;
    const [rows, columns] = [viewpoint.rowAxis, viewpoint.columnAxis].map((axis) =>
      thinned(extent(tensor.shape, axis), extent(stridesOf(tensor.shape), axis), MOST_CELLS),
    );
    const values = await source("sample", tensor, flatIndex(tensor.shape, corner.position), [rows, columns]);
    const reach = Math.max(-summary.min, summary.max);
    const signed = summary.min < 0 && summary.max > 0;
    const [ramp, low, high] = signed ? [AROUND_ZERO, -reach, reach] : [RISING, summary.min, summary.max];
    const pixels = new ImageData(columns.count, rows.count);
    values.forEach((value, index) => {
      const colour = Number.isFinite(value) ? colourAt(ramp, (value - low) / (high - low || 1)) : NOT_FINITE;
      pixels.data.set([...colour, 255], 4 * index);
    });
    return { pixels, rows, columns, ramp, low, high, allFinite: values.every(Number.isFinite) };
  }, [summary, JSON.stringify(corner)]);

  return (
    <>
      <PlaneControls {...props} />
      {map && (
        <>
          <Pixels
            pixels={map.pixels}
            label={`Heatmap of ${subject.name}, from ${shortNumber(map.low)} to ${shortNumber(map.high)}`}
            ratio={Math.max(1 / MOST_ELONGATED, Math.min(MOST_ELONGATED, map.columns.count / map.rows.count))}
            onPoint={(row, column) =>
              onViewpoint(movedTo(viewpoint, row * map.rows.step, column * map.columns.step))
            }
          />
          <p class="legend">
            {shortNumber(map.low)}
            <span
              class="ramp"
              style={{ background: `linear-gradient(90deg, ${map.ramp.map((colour) => `rgb(${colour})`)})` }}
            />
            {shortNumber(map.high)}
          </p>
          <CellReading {...props} />
          <p class="muted">
            {isComplex(tensor.dtype) && "Colour shows each number's magnitude. "}
            {!map.allFinite && "Magenta marks NaN and infinity. "}
            {map.rows.step * map.columns.step > 1 &&
              `Drawn from one row in ${map.rows.step} and one column in ${map.columns.step}.`}
          </p>
        </>
      )}
    </>
  );
}
