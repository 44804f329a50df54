import { type Adopt, readReply } from "./decode.js";
import { type Callback, writeRequest } from "./encode.js";
import { errors, TensorpadError } from "./errors.js";
import { requestBytes } from "./inbox.js";
import { core, refreshViews, stopAfter } from "./instance.js";

const FIND = 0;
export const keepHandle: Adopt = (handle) => handle;
const numbers = new Map<string, number>();

let writing = false;
let adoptArgument = keepHandle;

/** Sets what a function that the core calls gets in place of each handle. */
export function adoptArguments(adopt: Adopt): void {
  adoptArgument = adopt;
}

/** Gives the request's length. */
function send(args: readonly unknown[]): number {
  const exports = core();
  if (writing)
    throw new errors.RuntimeError("A getter called Tensorpad while its arguments were being read.");
  writing = true;
  try {
    writeRequest(args, lend);
  } catch (error) {
    exports.discard();
    throw unreadable(error);
  } finally {
    writing = false;
  }
  return requestBytes();
}

function lend(callback: Callback): void {
  // The address 0 says that the core has let go, which the garbage collector sees for itself.
  const answer = (address: number) =>
    address === 0 ? 0 : send([callback(...(readReply(address, adoptArgument) as unknown[]))]);
  core().lend(answer, callback);
  refreshViews();
}

/** Runs a function of the API table. Without `adopt`, objects come back as handles to release. */
export function invoke(functionNumber: number, args: readonly unknown[], adopt = keepHandle): unknown {
  const length = send(args);
  const exports = core();
  let reply: number;
  try {
    reply = exports.invoke(functionNumber, length);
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
