// The garbage collector sees a forgotten tensor as a small object, and the core's memory only when that grows. So it
// waits for more growth before each collection than before the last, and the memory never levels off. Nothing tells
// an engine of memory outside its heap, but it does count an ArrayBuffer, whose pages cost nothing while untouched.
import { call } from "./wire/invoke.js";

const MIB = 2 ** 20;
const LEAST_GROWTH = 32 * MIB;
/** V8 starts a collection once its buffers have grown by 64 MiB or more. */
const EXAGGERATION = 4;
const LARGEST_SIGNAL = 1024 * MIB;

/** The fewest bytes that tensors have taken since the last signal. */
let lowest = 0;

/** Prompts a collection if tensors take much more than they did. The bar rises with what is really in use. */
export function signalGrowth(): void {
  try {
    const { bytes } = call("core.memory") as { bytes: number };
    lowest = Math.min(lowest, bytes);
    const growth = bytes - lowest;
    if (growth < Math.max(LEAST_GROWTH, lowest / 4)) return;
    lowest = bytes;
    new ArrayBuffer(Math.min(EXAGGERATION * growth, LARGEST_SIGNAL));
  } catch {
    // A buffer that was refused has prompted a collection too, and a core that has crashed needs none.
  }
}
