// The notes that follow from a tensor's origin, in the Workbench and in the notebook.
import { shapeText } from "../common/words";
import { changedCount, changeSummary } from "./changes";
import { isInteger, sizeOf } from "./layout";
import type { CastChanges, Origin, Subject, TensorRef } from "./source";

/** Something that TensorFlow does silently. */
export interface Note {
  text: string;
  /** The inspector's view that shows it. */
  view?: string;
}

export function castNote({ dtype, shape }: TensorRef, changes: CastChanges): Note | undefined {
  if (changedCount(changes) === 0) return;
  const isUndefined = isInteger(dtype) && changes.counts.overflowed;
  const warning = isUndefined
    ? " For NaN or a float out of range, TensorFlow's answer differs by processor."
    : "";
  return { text: changeSummary(changes, sizeOf(shape)) + warning, view: "Changes" };
}

export function broadcastNote({ tensor: { shape }, movedFrom }: Subject, inputs: Origin[]): Note | undefined {
  if (inputs.length !== 2 || !inputs.every(({ tensor }) => sizeOf(tensor.shape) < sizeOf(shape))) return;
  const [left, right] = inputs.map(({ name, tensor }) => `\`${name}\` ${shapeText(tensor.shape)}`);
  return {
    text: `Broadcasting stretched both ${left} and ${right}, so the result, ${shapeText(shape)}, is larger than either.`,
    view: movedFrom && "Moves",
  };
}
