// How a result came about, as the core tells it: see src/support/page/terms.rs and backward.rs.

export const COMBINATIONS = ["sum", "mean", "product", "max", "min", "all", "any"] as const;

/** The cells of an input that take part, along one axis. */
export interface Span {
  first: number;
  last: number;
  step: number;
  /** The cells of padding at each end of the axis. */
  before: number;
  after: number;
  /** Whether a window slides along this axis. */
  slides: boolean;
}

/** The terms of one cell. */
export interface Terms {
  kind: (typeof COMBINATIONS)[number];
  count: number;
  /** How many are not padding. */
  real: number;
  /** For each input, a span for each axis. */
  spans: Span[][];
  /** How many terms are written out at a time, and the number of the first of these. */
  together: number;
  start: number;
  /** Each has a factor from each input. Padding has no text. */
  terms: { position: number[]; text: string | null }[][];
}

export const OBSTACLES = [
  "source_dtype",
  "unconnected",
  "not_watched",
  "not_trainable",
  "watched_late",
  "outside",
  "result_dtype",
  "no_gradient",
  "assigned",
  "listed_as_stop",
] as const;
export type Cause = (typeof OBSTACLES)[number];

/** A tensor on a gradient's way. `Held` is the form in which its value and its gradient are kept. */
export interface BackwardNode<Held> {
  name: string | null;
  /** Null where the picture starts. */
  op: string | null;
  /** The places of earlier nodes. */
  inputs: number[];
  value: Held | null;
  gradient: Held | null;
  /** The gradient is an `IndexedSlices`, and holds only some rows. */
  hasRowsOnly: boolean;
  isRecorded: boolean;
  isTarget: boolean;
  /** Its place among the sources. */
  source: number | null;
  /** The sources whose gradients would stop here. */
  stops: { source: number; cause: Cause }[];
}

export interface BackwardPass<Held> {
  nodes: BackwardNode<Held>[];
  /** How many nodes there was no room for. */
  leftOut: number;
}
