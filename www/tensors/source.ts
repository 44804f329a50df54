// All that the inspector knows of the place where tensors live. `worker/queries.ts` is the worker's side.
import type { PartialShape } from "../common/words";
import type { Terms } from "./accounts";

export interface TensorRef {
  /** Means something to the source alone. */
  id: number;
  dtype: string;
  shape: number[];
}

/** Elements in row-major order, as little-endian bytes. */
export interface ArrayData {
  dtype: string;
  shape: number[];
  bytes: Uint8Array<ArrayBuffer>;
}

/** A plane through a tensor, and one cell on it. */
export interface Viewpoint {
  rowAxis: number | null;
  columnAxis: number | null;
  position: number[];
}

/** Cells to pick along one axis: `count` of them, `stride` elements apart. */
export interface Run {
  count: number;
  stride: number;
}

/** Of the finite values. A complex number counts as its magnitude. */
export interface Summary {
  min: number;
  max: number;
  mean: number;
  deviation: number;
  finite: number;
  histogram: { start: number; width: number; counts: number[] };
}

export interface Bits {
  /** Most significant first. */
  digits: string;
  text: string;
  /** Every decimal digit of the stored value. */
  exact: string;
  below: string | null;
  above: string | null;
}

export const CHANGES = [
  "rounded",
  "truncated",
  "wrapped",
  "clamped",
  "overflowed",
  "underflowed",
  "flattened",
] as const;
export type Change = (typeof CHANGES)[number];

export interface CastChanges {
  counts: Partial<Record<Change, number>>;
  /** The first changed cells, by their place in row-major order. */
  first: { index: number; change: Change; before: string; after: string }[];
}

/** A stored cell of a sparse tensor. */
export interface Entry {
  /** Its place among the indices and the values. */
  number: number;
  position: number[];
}

export interface Queries {
  /** The exact texts of the cells from `from.position` on, row by row. */
  window(tensor: TensorRef, from: Viewpoint, rows: number, columns: number): string[][];
  /** The exact texts of a stretch of the cells in row-major order. */
  texts(tensor: TensorRef, start: number, count: number): string[];
  printed(tensor: TensorRef): string;
  sample(tensor: TensorRef, offset: number, runs: Run[]): Float64Array;
  summary(tensor: TensorRef): Summary;
  bits(tensor: TensorRef, index: number): Bits;
  /** `by` is the function that made `after`. */
  castChanges(before: TensorRef, after: TensorRef, by?: string): CastChanges;
  /** What made a cell, with the terms around the one numbered `term` written out. */
  terms(rule: TensorRef, cell: number, term: number): Terms;
  entriesWithin(indices: TensorRef, first: number[], last: number[]): Entry[];
  /** For export. Strings come one by one. */
  contents(tensor: TensorRef): ArrayData | Uint8Array[];
  /** The bytes of a `.npy` file. */
  npy(tensor: TensorRef): Uint8Array<ArrayBuffer>;
}

export type TensorSource = <Name extends keyof Queries>(
  name: Name,
  ...args: Parameters<Queries[Name]>
) => Promise<ReturnType<Queries[Name]>>;

export type Distribution =
  | { kind: "normal" | "truncated"; mean: number; deviation: number }
  | { kind: "uniform"; min: number; max: number };

export interface Origin {
  name: string;
  tensor: TensorRef;
}

/** A value that a variable took. */
export interface HistoryEntry {
  /** The id of the step that wrote it. */
  step: string;
  label: string;
  tensor: TensorRef;
  /** The cells that differ from the entry before, by their place in row-major order. */
  changed?: { count: number; first: number[] };
  /** The step removed the variable, and `tensor` is what it held last. */
  isDestroyed?: boolean;
}

/** `movedFrom` is known only for tensors this small. */
export const MOST_TRACED_CELLS = 400;

/** A tensor, with whatever is known of how it came about. Each optional part adds a view or a fact. */
export interface Subject {
  name: string;
  tensor: TensorRef;
  /** As TensorFlow prints the object, where that is not just its tensor: a variable, say. */
  printed?: string;
  facts?: [label: string, value: string][];
  /** `by` is the last part of the function's name, as `saturate_cast`. */
  castFrom?: Origin & { by?: string };
  /** For each input, `cells[i]` is the cell of that input that cell `i` of this tensor came from. */
  movedFrom?: (Origin & { cells: number[] })[];
  /** Each cell combines cells of the inputs. Only the core can read the rule. */
  combinedFrom?: { inputs: Origin[]; rule: TensorRef };
  /** Here `tensor` is only the values. The parts are the row splits, or the indices and the dense shape. */
  composite?: { kind: "ragged" | "sparse"; shape: PartialShape; parts: TensorRef[] };
  drawnFrom?: Distribution;
  history?: HistoryEntry[];
  /** For a value that its variable no longer holds: the label of the entry that changed it. */
  replacedBy?: string;
}
