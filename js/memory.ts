import { runSynchronously } from "./bind.js";
import { collectAfter, exempt, free, type Held } from "./lifetime.js";
import { CoreObject } from "./objects/core-object.js";
import { call, reading } from "./wire/invoke.js";

export interface Memory {
  /** The tensors that JavaScript holds. */
  tensors: number;
  variables: number;
  /** The bytes of their elements. */
  bytes: number;
}

/** Reports what is alive. */
export const memory = (): Memory => call("core.memory") as Memory;

/** Tensorpad's objects in a nest of arrays, objects, Maps and Sets, which may be cyclic. */
function objectsIn(nest: unknown): Held[] {
  const found: Held[] = [];
  const seen = new Set([nest]);
  reading(() => {
    // A Set's iterator also visits what is added on the way.
    for (const value of seen) {
      if (value instanceof CoreObject) found.push(value);
      else for (const member of membersOf(value)) if (typeof member === "object") seen.add(member);
    }
  });
  return found;
}

function membersOf(value: unknown): Iterable<unknown> {
  if (value instanceof Map || value instanceof Set) return value.values();
  return typeof value !== "object" || !value || ArrayBuffer.isView(value) ? [] : Object.values(value);
}

/** Runs `body`, then frees the tensors and tapes that it made and does not return. Variables are kept. */
export function tidy<T>(body: () => T): T {
  return collectAfter(() => runSynchronously<T>("tidy", body), objectsIn);
}

/** Saves the tensors in a nest from every `tidy` that is running. */
export function keep<T>(nest: T): T {
  objectsIn(nest).forEach(exempt);
  return nest;
}

/** Frees every tensor, variable or other object of Tensorpad's in a nest. */
export function dispose(nest: unknown): void {
  objectsIn(nest).forEach(free);
}
