// The words for what a cast did to a value.
import { counted, grouped, listed } from "../common/words";
import { integerRange, isInteger } from "./layout";
import { type CastChanges, CHANGES, type Change } from "./source";

export function reasonFor(change: Change, dtype: string): string {
  const range = isInteger(dtype) ? `${dtype} holds ${integerRange(dtype).join(" to ")}` : "";
  return {
    rounded: `${dtype} has no such number, so it took the nearest`,
    truncated: "the fraction was cut off, toward zero",
    wrapped: `${range}, so the count went round like a clock`,
    clamped: `${range || `beyond the finite numbers of ${dtype}`}, so it took the nearest end`,
    overflowed: range
      ? `${range}. TensorFlow leaves a float outside that undefined, so its answer differs by processor; this one is the nearest end, or 0 for NaN`
      : `too large for ${dtype}, so it became infinite`,
    underflowed: `too small for ${dtype}, so it became 0`,
    flattened: dtype === "bool" ? "everything but 0 becomes True" : "the imaginary part was dropped",
  }[change];
}

export const changedCount = ({ counts }: CastChanges): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0);

export function changeSummary(changes: CastChanges, size: number): string {
  const changed = changedCount(changes);
  if (changed === 0) return "Every value came through unchanged.";
  const kinds = CHANGES.flatMap((kind) =>
    changes.counts[kind] ? `${grouped(changes.counts[kind])} ${kind}` : [],
  );
  return `The cast changed ${grouped(changed)} of ${counted(size, "value")}: ${listed(kinds)}.`;
}
