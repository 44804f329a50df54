import { useState } from "preact/hooks";

/** Browsers cut elements off at 17 million pixels, so a longer table scrolls more than a cell for a cell. */
const MAX_SCROLL_PIXELS = 8_000_000;

/** One direction of a table that draws only the cells in sight. */
export interface Track {
  first: number;
  /** Cells that are wholly in sight. */
  fitting: number;
  /** The indices to draw. */
  indices: number[];
  /** How far the scroll bar travels, in pixels. */
  travel: number;
  /** A pixel of the scroll bar covers more than a pixel of the table. */
  compressed: boolean;
  scrolledTo(pixels: number): void;
  /** Starts at this cell, and gives the scroll position that goes with it. */
  startAt(index: number): number;
}

export function useTrack(count: number, cellPixels: number, roomPixels: number): Track {
  const [wanted, setWanted] = useState(0);
  const fitting = Math.max(1, Math.min(count, Math.floor(roomPixels / cellPixels)));
  const lastStart = count - fitting;
  const travel = Math.min(lastStart * cellPixels, MAX_SCROLL_PIXELS);
  const clamped = (index: number): number => Math.max(0, Math.min(index, lastStart));
  const pixelsAt = (index: number): number => (lastStart ? (index / lastStart) * travel : 0);
  const first = clamped(wanted);
  return {
    first,
    fitting,
    indices: Array.from({ length: fitting }, (_, offset) => first + offset),
    travel,
    compressed: travel < lastStart * cellPixels,
    scrolledTo(pixels) {
      // The echo of `startAt` must not round its exact cell away.
      setWanted((current) =>
        Math.abs(pixels - pixelsAt(current)) <= 1
          ? current
          : Math.round((pixels / (travel || 1)) * lastStart),
      );
    },
    startAt(index) {
      setWanted(clamped(index));
      return pixelsAt(clamped(index));
    },
  };
}
