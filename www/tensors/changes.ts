// What a cast did to a value, and the words for it.
import { counted, grouped, listed } from "../common/words";
import { integerRange, isInteger } from "./layout";
import { type CastChanges, CHANGES, type Change } from "./source";

type Real = number | bigint;

/** Compares a value of dtype `from` with what the core made of it in `dtype`. */
export function changeClassifier(from: string, dtype: string): (before: Real, after: Real) => Change | null {
  const integer = isInteger(dtype);
  const wraps = isInteger(from);
  return (before, after) => {
    // `<` compares a BigInt with a number exactly, and is false for NaN.
    if (!(before < after || before > after) && Number.isNaN(before) === Number.isNaN(after)) return null;
    if (dtype === "bool") return "flattened";
    if (!integer)
      return !Number.isFinite(Number(after)) ? "overflowed" : after === 0 ? "underflowed" : "rounded";
    if (wraps) return "wrapped";
    return Math.trunc(Number(before)) === Number(after) && Number(before) % 1 !== 0
      ? "truncated"
      : "overflowed";
  };
}

export function reasonFor(change: Change, dtype: string): string {
  const range = isInteger(dtype) ? `${dtype} holds ${integerRange(dtype).join(" to ")}` : "";
  return {
    rounded: `${dtype} has no such number, so it took the nearest`,
    truncated: "the fraction was cut off, toward zero",
    wrapped: `${range}, so the count went round like a clock`,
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
