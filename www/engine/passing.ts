// What an earlier step's value turns into on its way to a parameter. Programs spell each change out.
import { Handle } from "../../js/wire/index";
import { isPlainObject } from "../../js/wire/values";
import type { Arena } from "../tensors/worker/arena";
import type { Parameter } from "./catalog";

export interface Passing {
  /** A graph takes a session's results as constants. A feed takes them as they are. */
  constants: boolean;
  /** Where tensors are wanted, a named tuple is the list of its fields. */
  lists: boolean;
}

export const passingTo = ({ kind }: Parameter, eager: boolean): Passing => ({
  constants: !eager && kind !== "feeds",
  lists: /^(tensors?|indices)$/.test(kind),
});

export const isEagerTensor = (value: unknown): value is Handle =>
  value instanceof Handle && value.className === "EagerTensor";

export const changes = (value: unknown, passing: Passing): boolean =>
  Array.isArray(value)
    ? value.some((item) => changes(item, passing))
    : (passing.constants && isEagerTensor(value)) || (passing.lists && isPlainObject(value));

/** Without an arena, a session's results stay as they are. */
export function passed(value: unknown, passing: Passing, arena?: Arena): unknown {
  if (!changes(value, passing)) return value;
  if (isEagerTensor(value)) return arena?.call("constant", value) ?? value;
  return Object.values(value as object).map((part) => passed(part, passing, arena));
}
