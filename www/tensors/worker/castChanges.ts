import { changeClassifier } from "../changes";
import { isComplex, sizeOf } from "../layout";
import type { CastChanges, Change } from "../source";
import { briefly } from "./arena";
import { type Held, inChunks, stretch, textsOf, valuesOf } from "./cells";

const MOST_LISTED = 100;

export function castChanges(before: Held, after: Held, mostListed = MOST_LISTED): CastChanges {
  const classify = changeClassifier(before.dtype, after.dtype);
  const [partsBefore, partsAfter] = [before, after].map(({ dtype }) => (isComplex(dtype) ? 2 : 1));
  const counts: CastChanges["counts"] = {};
  const first: { index: number; change: Change }[] = [];

  inChunks(sizeOf(after.shape), (arena, start, count) => {
    const [was, is] = [before, after].map((side) =>
      valuesOf(arena, stretch(arena, side, start, count), side.dtype),
    );
    for (let cell = 0; cell < count; cell++) {
      let change = classify(was[cell * partsBefore], is[cell * partsAfter]);
      if (partsBefore === 2 && partsAfter === 2) change ??= classify(was[2 * cell + 1], is[2 * cell + 1]);
      else if (partsBefore === 2 && was[2 * cell + 1] !== 0) change = "flattened";
      if (!change) continue;
      counts[change] = (counts[change] ?? 0) + 1;
      if (first.length < mostListed) first.push({ index: start + cell, change });
    }
  });

  const textAt = (tensor: Held, index: number): string =>
    briefly((arena) => textsOf(stretch(arena, tensor, index, 1), 1)[0]);
  // The shortest text of a rounded 0.1 is still "0.1", so the cell is shown in the dtype that it came from.
  const widenedAt = (index: number): string =>
    briefly((arena) => {
      const wide = arena.call(
        "cast",
        stretch(arena, after, index, 1),
        isComplex(after.dtype) ? "complex128" : "float64",
      );
      return textsOf(before.dtype === "float32" ? arena.call("cast", wide, "float32") : wide, 1)[0];
    });
  return {
    counts,
    first: first.map(({ index, change }) => ({
      index,
      change,
      before: textAt(before, index),
      after: change === "rounded" ? widenedAt(index) : textAt(after, index),
    })),
  };
}
