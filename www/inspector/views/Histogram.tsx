import type { JSX } from "preact";
import { counted, grouped, shortNumber } from "../../common/words";
import { isComplex, isInteger, sizeOf } from "../../tensors/layout";
import type { Distribution } from "../../tensors/source";
import { useAnswer } from "../../ui/useAnswer";
import { Facts } from "../Facts";
import type { ViewProps } from "./props";

const WIDTH = 600;
const HEIGHT = 260;
const CURVE_POINTS = 240;
/** The share of a normal distribution within two deviations, which is what `truncated_normal` keeps. */
const WITHIN_TWO_DEVIATIONS = 0.9545;

function density(distribution: Distribution, x: number): number {
  if (distribution.kind === "uniform") {
    return x >= distribution.min && x <= distribution.max ? 1 / (distribution.max - distribution.min) : 0;
  }
  const z = (x - distribution.mean) / distribution.deviation;
  const normal = Math.exp((-z * z) / 2) / (Math.abs(distribution.deviation) * Math.sqrt(2 * Math.PI));
  if (distribution.kind === "normal") return normal;
  return Math.abs(z) <= 2 ? normal / WITHIN_TWO_DEVIATIONS : 0;
}

export function Histogram({ subject, source }: ViewProps): JSX.Element | null {
  const { tensor, drawnFrom } = subject;
  const summary = useAnswer(() => source("summary", tensor), [tensor.id]);
  if (!summary) return null;
  if (summary.finite === 0) return <p class="empty">Every value is NaN or infinite.</p>;

  const { start, width, counts } = summary.histogram;
  const span = width * counts.length;
  const expected = Array.from({ length: drawnFrom ? CURVE_POINTS + 1 : 0 }, (_, point) =>
    drawnFrom ? summary.finite * width * density(drawnFrom, start + (span * point) / CURVE_POINTS) || 0 : 0,
  );
  const tallest = Math.max(...counts, ...expected);
  const y = (count: number): number => HEIGHT * (1 - (0.96 * count) / tallest);
  const barWidth = WIDTH / counts.length;
  const whole = isInteger(tensor.dtype) || tensor.dtype === "bool";
  const barLabel = (bar: number): string =>
    whole && width === 1
      ? String(start + bar)
      : `${shortNumber(start + bar * width)} to ${shortNumber(start + (bar + 1) * width)}`;
  const skipped = sizeOf(tensor.shape) - summary.finite;

  return (
    <>
      <p class="muted">
        {isComplex(tensor.dtype) && "Magnitudes. "}
        The tallest bar holds {counted(Math.max(...counts), "value")}.
        {drawnFrom && " The line is what the distribution leads you to expect."}
      </p>
      <svg
        class="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`Histogram of ${subject.name}`}
      >
        {counts.map((count, bar) => (
          <rect key={bar} x={bar * barWidth + 1} width={barWidth - 2} y={y(count)} height={HEIGHT - y(count)}>
            <title>{`${barLabel(bar)}: ${counted(count, "value")}`}</title>
          </rect>
        ))}
        {drawnFrom && (
          <polyline
            points={expected.map((count, point) => `${(WIDTH * point) / CURVE_POINTS},${y(count)}`).join(" ")}
          />
        )}
      </svg>
      <p class="chart-axis">
        <span>{shortNumber(summary.min)}</span>
        <span>{shortNumber(summary.min / 2 + summary.max / 2)}</span>
        <span>{shortNumber(summary.max)}</span>
      </p>
      <Facts
        facts={[
          ["least", shortNumber(summary.min)],
          ["greatest", shortNumber(summary.max)],
          ["mean", shortNumber(summary.mean)],
          ["standard deviation", shortNumber(summary.deviation)],
          ...(skipped ? [["NaN or infinite", grouped(skipped)] as [string, string]] : []),
        ]}
      />
    </>
  );
}
