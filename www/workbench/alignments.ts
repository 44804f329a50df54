// The shapes in which one operand of a broadcast stretches over the other.
import type { PartialShape } from "../common/words";
import { isFull } from "../errors/explain";

const MOST_ALIGNMENTS = 3;

/** Lays the sizes, in order, on axes of the same size, with 1 on the axes between and after them. */
function* placements(sizes: number[], over: NonNullable<PartialShape>): Generator<number[]> {
  if (sizes.length === 0) return yield over.map(() => 1);
  const size = sizes[sizes.length - 1];
  // The last axis that fits is enough to tell whether the rest can, which keeps the search short.
  for (let axis = over.lastIndexOf(size); axis >= 0; axis = over.slice(0, axis).lastIndexOf(size)) {
    let fits = false;
    for (const start of placements(sizes.slice(0, -1), over.slice(0, axis))) {
      fits = true;
      yield [...start, size, ...over.slice(axis + 1).map(() => 1)];
    }
    if (!fits) return;
  }
}

/** They differ from `shape` only in axes of size 1, so no value moves. Those with the fewest axes come first. */
export function alignments(shape: PartialShape, over: PartialShape): number[][] {
  if (!over || !isFull(shape)) return [];
  const sizes = shape.filter((size) => size !== 1);
  const found: number[][] = [];
  if (sizes.length === 0) return found;
  for (const placed of placements(sizes, over)) {
    if (found.push(placed.slice(placed.findIndex((size) => size !== 1))) === MOST_ALIGNMENTS) break;
  }
  return found.sort((a, b) => a.length - b.length);
}
