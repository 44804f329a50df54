import { type Signal, signal } from "@preact/signals";

/** A file that a worker is reading. */
export interface Reading {
  name: string;
  /** From 0 to 1, or undefined where the reader cannot tell. */
  done: Signal<number | undefined>;
  cancel: () => void;
}

export const readings = signal<Reading[]>([]);
