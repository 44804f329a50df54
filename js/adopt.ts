import { attach, findKnown, type Held } from "./lifetime.js";
import { EAGER_TENSOR } from "./wire/cells.js";
import { coreClasses, type Handle } from "./wire/handle.js";

/** Filled by the generated classes, which depend on this module. */
export const prototypes: Record<string, object | undefined> = {};

/** The JavaScript object for a handle from a reply. */
export function adopt(handle: Handle): Held {
  if (handle.tag === EAGER_TENSOR) return create(prototypes.Tensor, handle);
  const existing = findKnown(handle);
  if (!existing) return create(prototypes[coreClasses[handle.tag].owner], handle);
  handle.release();
  return existing;
}

function create(prototype: object | undefined, handle: Handle): Held {
  const object = Object.create(prototype as object);
  attach(object, handle);
  return object;
}
