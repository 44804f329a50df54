import { isInteger, sizeOf } from "../layout";
import type { Summary } from "../source";
import { type Held, inChunks, realsOf, stretch } from "./cells";

const BARS = { least: 8, most: 48 };

export function summarize(tensor: Held): Summary {
  const eachChunk = (visit: (values: ArrayLike<number>) => void): void =>
    inChunks(sizeOf(tensor.shape), (arena, start, count) =>
      visit(realsOf(arena, stretch(arena, tensor, start, count), tensor.dtype)),
    );

  const totals = { min: Infinity, max: -Infinity, sum: 0, finite: 0, squares: 0 };
  eachChunk((values) => {
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (!Number.isFinite(value)) continue;
      if (value < totals.min) totals.min = value;
      if (value > totals.max) totals.max = value;
      totals.sum += value;
      totals.finite++;
    }
  });
  const { finite } = totals;
  const [min, max, mean] = finite ? [totals.min, totals.max, totals.sum / finite] : [0, 0, 0];

  let bars = max === min ? 1 : Math.max(BARS.least, Math.min(BARS.most, Math.round(Math.sqrt(finite))));
  let width = max / bars - min / bars || 1;
  if (isInteger(tensor.dtype) || tensor.dtype === "bool") {
    // Every bar covers the same number of integers, or the picture would show stripes that are not there.
    width = Math.ceil((max - min + 1) / BARS.most);
    bars = Math.ceil((max - min + 1) / width);
  }
  const counts: number[] = Array(bars).fill(0);
  eachChunk((values) => {
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (!Number.isFinite(value)) continue;
      counts[Math.min(bars - 1, Math.floor((value - min) / width))]++;
      totals.squares += (value - mean) ** 2;
    }
  });
  const deviation = Math.sqrt(totals.squares / (finite || 1));
  return { min, max, mean, deviation, finite, histogram: { start: min, width, counts } };
}
