import type { JSX } from "preact";
import * as v from "valibot";
import { shortNumber } from "../../common/words";
import { type Chart, curves, type Line, ticks } from "./curveData";
import "./curves.css";

const [WIDTH, HEIGHT] = [300, 170];
const PLOT = { left: 44, right: WIDTH - 10, top: 8, bottom: HEIGHT - 32 };
const MOST_DOTS = 30;
const PARTS = ["training", "validation"] as const;

const lastOf = (line: Line): string => {
  const value = line.at(-1)?.[1];
  return typeof value === "number" ? shortNumber(value) : "not finite";
};

const tickText = (value: number): string =>
  String(value).length > 6 ? value.toExponential() : String(value);

function ChartView({ chart, epochs }: { chart: Chart; epochs: number }): JSX.Element {
  const parts = PARTS.filter((part) => chart[part].length > 0);
  const points = parts.flatMap((part) => chart[part]);
  const values = points.flatMap(([, value]) => value ?? []);
  const levels = values.length > 0 ? ticks(Math.min(...values), Math.max(...values)) : [0, 1];
  const [low, high] = [levels[0], levels[levels.length - 1]];
  const x = (epoch: number): number => PLOT.left + (epoch / epochs) * (PLOT.right - PLOT.left);
  const y = (value: number): number =>
    PLOT.bottom - ((value - low) / (high - low)) * (PLOT.bottom - PLOT.top);
  const pathOf = (line: Line): string =>
    line
      .map(([epoch, value], at) =>
        value === null ? "" : `${typeof line[at - 1]?.[1] === "number" ? "L" : "M"}${x(epoch)} ${y(value)}`,
      )
      .join("");
  const dotsOf = (line: Line): Line => {
    const ends = line.filter(([epoch]) => Number.isInteger(epoch));
    return ends.length > MOST_DOTS ? [] : ends;
  };
  return (
    <figure>
      <figcaption>
        <strong>{chart.name}</strong>
        {parts.map((part) => (
          <span key={part} class={`curve-key ${part}`}>
            {part} <b>{lastOf(chart[part])}</b>
          </span>
        ))}
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`${chart.name} by epoch`}>
        {levels.map((level) => (
          <g key={level}>
            <line x1={PLOT.left} x2={PLOT.right} y1={y(level)} y2={y(level)} />
            <text x={PLOT.left - 5} y={y(level) + 3.5} text-anchor="end">
              {tickText(level)}
            </text>
          </g>
        ))}
        {ticks(0, epochs, 1)
          .filter((epoch) => epoch <= epochs)
          .map((epoch) => (
            <text key={epoch} x={x(epoch)} y={PLOT.bottom + 14} text-anchor="middle">
              {epoch}
            </text>
          ))}
        <text x={x(epochs / 2)} y={HEIGHT - 4} text-anchor="middle">
          epoch
        </text>
        {parts.map((part) => (
          <g key={part} class={part}>
            <path d={pathOf(chart[part])} />
            {dotsOf(chart[part]).map(
              ([epoch, value], at) =>
                value !== null && <circle key={at} cx={x(epoch)} cy={y(value)} r="2.5" />,
            )}
          </g>
        ))}
      </svg>
    </figure>
  );
}

export function Curves({ data }: { data: unknown }): JSX.Element | null {
  const { success, output } = v.safeParse(curves, data);
  if (!success) return <p class="muted">These curves are damaged, and cannot be shown.</p>;
  if (output.charts.length === 0) return null;
  return (
    <div class="curves">
      {output.charts.map((chart) => (
        <ChartView key={chart.name} chart={chart} epochs={output.epochs} />
      ))}
    </div>
  );
}
