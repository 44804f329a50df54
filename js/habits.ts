// The few functions that meet a JavaScript programmer's habits otherwise than the core would.
import { errors } from "./wire/errors.js";
import { HANDLE, type Handle } from "./wire/handle.js";

type Binding = (args: unknown[]) => unknown;

/** By the function's name. Each takes the plain binding, and gives the one to use. */
export const ADAPTERS: Record<string, ((plain: Binding) => Binding) | undefined> = {
  // It is asked about anything, also what cannot cross to the core, and may be handed to an array's `filter`.
  isTensor:
    (plain) =>
    ([value]) => {
      try {
        return Boolean((value as Partial<Handle> | undefined)?.[HANDLE] && plain([value]));
      } catch {
        return false;
      }
    },

  // TensorFlow.js has the axis third. A 0 there does no harm, since that is the axis by default.
  gather: (plain) => (args) => {
    const third = args[2];
    if ((typeof third !== "number" && typeof third !== "bigint") || !third) return plain(args);
    throw new errors.TypeError(`gather() takes validateIndices after the indices, and was given ${third}.`, {
      hint: `Give the axis by name: { axis: ${third} }.`,
    });
  },
};
