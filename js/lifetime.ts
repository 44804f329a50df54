// Who frees an object: its user, the `tidy` that it was made in, or else the garbage collector.
import { signalGrowth } from "./pressure.js";
import { coreClasses, HANDLE, type Handle } from "./wire/handle.js";

const PLACE: unique symbol = Symbol("place");

/** An object's place in the list of those that one `tidy`, or this task, has made. */
interface Place {
  list: Held[];
  position: number;
}

export interface Held {
  [HANDLE]: Handle;
  [PLACE]?: Place;
}

/** Registering a finalizer costs more than a small op, so it waits for the end of the task. */
const unregistered: Held[] = [];
let objectsMade = 0;
let innermost = unregistered;
let isTracing = false;

/** The values of one step, which `tidy` frees. State and graphs outlive it. */
const isIntermediate = (handle: Handle): boolean => coreClasses[handle.tag].role !== "lasting";

/**
 * The core's one object is one object here too. Intermediates are left out, since a WeakRef keeps its
 * target until the task ends, which a training loop's may not for long.
 */
const known = new Map<number, WeakRef<Held>>();
const keyOf = (handle: Handle): number => handle.identity * 256 + handle.tag;

const finalizer = new FinalizationRegistry<Handle>((handle) => {
  if (!isIntermediate(handle) && !known.get(keyOf(handle))?.deref()) known.delete(keyOf(handle));
  handle.release();
});

function endTask(): void {
  objectsMade = 0;
  if (unregistered.length === 0) return;
  for (const object of unregistered.splice(0)) {
    object[PLACE] = undefined;
    finalizer.register(object, object[HANDLE]);
  }
  signalGrowth();
}

export const madeInThisTask = (): number => objectsMade;

function enlist(object: Held, list: Held[]): void {
  object[PLACE] = { list, position: list.push(object) - 1 };
  if (objectsMade++ === 0) setTimeout(endTask);
}

function delist(object: Held): void {
  const place = object[PLACE];
  if (!place) return;
  const last = place.list.pop() as Held;
  if (last !== object) {
    place.list[place.position] = last;
    last[PLACE] = place;
  }
  object[PLACE] = undefined;
}

/** Makes `object` the owner of a new handle. */
export function attach(object: Held, handle: Handle): void {
  object[HANDLE] = handle;
  if (isIntermediate(handle)) {
    enlist(object, innermost);
    return;
  }
  known.set(keyOf(handle), new WeakRef(object));
  enlist(object, isTracing && handle.className === "SymbolicTensor" ? innermost : unregistered);
}

/** The object that already stands for the same one in the core. */
export const findKnown = (handle: Handle): Held | undefined => known.get(keyOf(handle))?.deref();

export function free(object: Held): void {
  const handle = object[HANDLE];
  delist(object);
  if (!isIntermediate(handle) && findKnown(handle) === object) known.delete(keyOf(handle));
  handle.release();
}

/** Takes an object out of every `tidy`. */
export function exempt(object: Held): void {
  if (!object[PLACE]) return;
  delist(object);
  enlist(object, unregistered);
}

/** Runs `body`, then frees what it made, except for what `survivors` finds in its result. */
export function collectAfter<T>(body: () => T, survivors: (result: T) => Iterable<Held>): T {
  const outer = innermost;
  const made: Held[] = [];
  innermost = made;
  try {
    const result = body();
    for (const object of survivors(result)) {
      if (object[PLACE]?.list !== made) continue;
      delist(object);
      enlist(object, outer);
    }
    return result;
  } finally {
    innermost = outer;
    while (made.length > 0) free(made[made.length - 1]);
  }
}

/** Runs `trace`, then frees what it made. Unlike those of a user's graph, its symbolic tensors have no further use. */
export function whileTracing<T>(trace: () => T): T {
  const wasTracing = isTracing;
  isTracing = true;
  try {
    return collectAfter(trace, () => []);
  } finally {
    isTracing = wasTracing;
  }
}
