import { release } from "./instance.js";

/** An object with a `Handle` under this key crosses as the core's object. */
export const HANDLE: unique symbol = Symbol("handle");

/** One of the core's classes, as docs/boundary.md describes it. */
export interface CoreClass {
  tag: number;
  name: string;
  owner: string;
  role: "lasting" | "intermediate" | "composite";
}

/** By tag. The core fills it when it starts. */
export const coreClasses: CoreClass[] = [];

/** A hold on one of the core's objects. */
export class Handle {
  // Declared and then assigned, since class fields take longer to set up than a small op takes to run.
  declare readonly tag: number;
  /** Two live handles with one identity are the same object. */
  declare readonly identity: number;
  declare readonly index: number;
  declare readonly generation: number;

  constructor(tag: number, identity: number, index: number, generation: number) {
    this.tag = tag;
    this.identity = identity;
    this.index = index;
    this.generation = generation;
  }

  get className(): string {
    return coreClasses[this.tag].name;
  }

  get [HANDLE](): Handle {
    return this;
  }

  /** Releasing twice is harmless. */
  release(): void {
    release(this.index, this.generation);
  }
}
