import { type Adopt, readReply } from "./decode.js";
import { writeRequest } from "./encode.js";
import { errors, TensorpadError } from "./errors.js";
import { requestBytes } from "./inbox.js";
import { core, stopAfter } from "./instance.js";

const FIND = 0;
export const keepHandle: Adopt = (handle) => handle;
const numbers = new Map<string, number>();

let writing = false;

/** Runs a function of the API table. Without `adopt`, objects come back as handles to release. */
export function invoke(functionNumber: number, args: readonly unknown[], adopt = keepHandle): unknown {
  const exports = core();
  if (writing)
    throw new errors.RuntimeError("A getter called Tensorpad while its arguments were being read.");
  writing = true;
  try {
    writeRequest(args);
  } catch (error) {
    exports.discard();
    throw unreadable(error);
  } finally {
    writing = false;
  }
  let reply: number;
  try {
    reply = exports.invoke(functionNumber, requestBytes());
  } catch (trap) {
    throw stopAfter(trap);
  }
  return readReply(reply, adopt);
}

/** The typed error for whatever reading an argument threw. */
export function unreadable(cause: unknown): Error {
  if (cause instanceof TensorpadError) return cause;
  const detail = cause instanceof Error ? `: ${cause.message}` : ".";
  return new errors.TypeError(`An argument could not be read${detail}`, { cause });
}

/** Looks into a caller's value, whose getters and proxies may throw anything. */
export function reading<T>(look: () => T): T {
  try {
    return look();
  } catch (error) {
    throw unreadable(error);
  }
}

/** The number of the function that has this name in the API table. */
export function find(name: string): number {
  let number = numbers.get(name);
  if (number === undefined) {
    number = invoke(FIND, [name]) as number;
    numbers.set(name, number);
  }
  return number;
}

/** Runs a function by its name in the API table. Objects come back as handles to release. */
export const call = (name: string, ...args: unknown[]): unknown => invoke(find(name), args);
