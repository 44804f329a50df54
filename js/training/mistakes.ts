// Checks and words that the hand-written functions of this folder share.
import { errors } from "../wire/errors.js";
import { isPlainObject } from "../wire/values.js";

export function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  return `a value of type ${typeof value === "object" ? (value.constructor?.name ?? "Object") : typeof value}`;
}

export function checkOptions(caller: string, options: unknown, names: string[]): void {
  if (!isPlainObject(options))
    throw new errors.TypeError(`${caller}'s options must be a plain object, but got ${kindOf(options)}.`);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown)
    throw new errors.TypeError(`${caller} has no option '${unknown}'. It takes: ${names.join(", ")}.`);
}
