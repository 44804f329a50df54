// What python/standins/keras/curves.py sends while `fit` runs. A stored output may hold anything.
import * as v from "valibot";

export const CURVES = "application/vnd.tensorpad.curves.v1+json";

const finite = v.pipe(v.number(), v.finite());
/** An epoch and a value, which is null where it was not finite. */
const line = v.pipe(v.array(v.tuple([finite, v.nullable(finite)])), v.maxLength(1000));
const chart = v.object({ name: v.string(), training: line, validation: line });

export const curves = v.object({
  epochs: v.pipe(finite, v.minValue(1)),
  charts: v.pipe(v.array(chart), v.maxLength(16)),
});

export type Line = v.InferOutput<typeof line>;
export type Chart = v.InferOutput<typeof chart>;

const MOST_STEPS = 5;

/** Round numbers, evenly spaced, from at most `low` to at least `high`. */
export function ticks(low: number, high: number, leastStep = 0): number[] {
  const span = Math.max(high - low, Math.abs(high) * 1e-3) || 1;
  const power = 10 ** Math.floor(Math.log10(span / MOST_STEPS));
  const factor = [1, 2, 5].find((it) => it * power * MOST_STEPS >= span) ?? 10;
  const step = Math.max(leastStep, factor * power);
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first || 0);
  return Array.from({ length: steps + 1 }, (_, at) => Number(((first + at) * step).toPrecision(6)));
}
