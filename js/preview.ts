// A browser's console shows an object's own properties, and a tensor's values are in the core. Copying
// them out costs more than a small op, so only the first tensors of a task get them: all those of a line
// typed into the console, and next to none of a loop's.
import { madeInThisTask } from "./lifetime.js";
import { EAGER_TENSOR } from "./wire/cells.js";
import { HANDLE, type Handle } from "./wire/handle.js";
import { call } from "./wire/invoke.js";

/** Any other object has a getter under this key, which a console runs on a click. */
export const PRINTED: unique symbol = Symbol("printed");

const PREVIEWS_PER_TASK = 16;
const MAX_ELEMENTS_SHOWN = 24;

export function addPreview(result: unknown): void {
  if (madeInThisTask() > PREVIEWS_PER_TASK) return;
  if ((result as Partial<Handle> | null)?.[HANDLE]?.tag !== EAGER_TENSOR) return;
  const { dtype, shape, size } = result as { dtype: string; shape: number[]; size: number };
  const isShort = size > 0 && size <= MAX_ELEMENTS_SHOWN && dtype !== "string";
  const value = isShort ? call("core.str", result) : `tf.Tensor(shape=[${shape}], dtype=${dtype})`;
  Object.defineProperty(result, PRINTED, { value, configurable: true });
}
