import { call } from "../../../js/wire/index";
import { isComplex } from "../layout";
import type { CastChanges, Change } from "../source";
import { briefly } from "./arena";
import { type Held, stretch, textsOf } from "./cells";

const MOST_LISTED = 100;

export function castChanges(before: Held, after: Held, by = "cast", mostListed = MOST_LISTED): CastChanges {
  const { counts, first } = call("core.cast_changes", before.handle, after.handle, by, mostListed) as {
    counts: CastChanges["counts"];
    first: { index: number; change: Change }[];
  };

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
