// Turns a function of the API table into a JavaScript function.
import { adopt } from "./adopt.js";
import { ADAPTERS } from "./habits.js";
import { addPreview } from "./preview.js";
import type { Adopt } from "./wire/decode.js";
import { errors } from "./wire/errors.js";
import { HANDLE, type Handle } from "./wire/handle.js";
import { call, find, invoke, keepHandle, reading, unreadable } from "./wire/invoke.js";
import { isPlainObject, Keywords, Tuple } from "./wire/values.js";

/** Where a function's arguments need more than passing on. Positions count `self`. */
export interface Layout {
  /** The positions at which a plain object is a value, and not the options. */
  structures?: number[];
  /** The position at which a plain object may be feeds by name. */
  feeds?: number;
  /** The position of a list of tensors, which must not be packed into one. */
  list?: number;
  /** The position from which the arguments are gathered into one list. */
  variadic?: number;
}

/** Takes the arguments as an array of its own, which it changes. */
export type Binding = (args: unknown[]) => unknown;

export const isArray = (value: unknown): value is unknown[] => reading(() => Array.isArray(value));

function isOptions(last: unknown, position: number, { structures, feeds }: Layout): last is object {
  // The first three tests are for speed: most calls end in a number, a list or a tensor.
  if (typeof last !== "object" || Array.isArray(last) || (last as Partial<Handle> | null)?.[HANDLE])
    return false;
  if (!isPlainObject(last) || structures?.includes(position)) return false;
  // A tensor's name has a colon, and a parameter's has none.
  return position !== feeds || !Object.keys(last).some((key) => key.includes(":"));
}

/** Takes the trailing options off the arguments, if there are any. */
export function popOptions(args: unknown[], layout: Layout = {}): Keywords | undefined {
  const position = args.length - 1;
  try {
    const last = position >= 0 ? args[position] : undefined;
    if (!isOptions(last, position, layout)) return undefined;
    args.pop();
    return new Keywords(last);
  } catch (error) {
    throw unreadable(error);
  }
}

/** The table's name for a function. Classes and raw ops, which start with a capital, keep theirs. */
const snakeCase = (name: string): string =>
  name.replace(/\b[a-z]\w*/g, (word) => word.replace(/[A-Z]/g, "_$&").toLowerCase());

export function bind(name: string, layout: Layout = {}, receive: Adopt = adopt): Binding {
  let number = -1;
  const { list, variadic } = layout;
  const plain: Binding = (args) => {
    if (number < 0) number = find(snakeCase(name));
    const options = popOptions(args, layout);
    if (variadic !== undefined && args.length >= variadic) args.push(new Tuple(args.splice(variadic)));
    if (list !== undefined && isArray(args[list])) args[list] = new Tuple(args[list]);
    if (options) args.push(options);
    const result = invoke(number, args, receive);
    if (receive === adopt) addPreview(result);
    return result;
  };
  return ADAPTERS[name]?.(plain) ?? plain;
}

/** Its result is the handle, for the object under construction to take. */
export const bindConstructor = (name: string, layout?: Layout): Binding => bind(name, layout, keepHandle);

/** Refuses what would go on running after `caller` has returned. */
export function runSynchronously<T>(caller: string, body: unknown, ...args: unknown[]): T {
  if (typeof body !== "function")
    throw new errors.TypeError(`${caller} takes a function as its last argument.`);
  const isAsync = Object.prototype.toString.call(body) === "[object AsyncFunction]";
  const result = isAsync ? undefined : body(...args);
  if (!isAsync && typeof reading(() => result?.then) !== "function") return result;
  throw new errors.TypeError(
    `${caller} cannot take an async function, since it ends when the function returns.`,
    {
      hint: "Await outside it.",
    },
  );
}

/** Python's `with` block, for an object of a class that has `enter` and `exit`. */
export function within<T>(className: string, object: unknown, caller: string, body: unknown): T {
  const value = invoke(find(`${className}.enter`), [object], adopt);
  try {
    return runSynchronously(caller, body, className === "Scope" ? value : object);
  } finally {
    call(`${className}.exit`, object);
  }
}

/** For a function that returns a `Scope`: the last argument is the block. */
export function bindBlock(name: string, layout?: Layout): Binding {
  const open = bind(name, layout, keepHandle);
  return (args) => {
    const body = typeof args.at(-1) === "function" ? args.pop() : undefined;
    const scope = open(args) as Handle;
    try {
      return within("Scope", scope, name, body);
    } finally {
      scope.release();
    }
  };
}

export function defineFunction(name: string, binding = bind(name)): (...args: unknown[]) => unknown {
  // The key names the function, which is quicker than redefining the name of hundreds.
  return { [name]: (...args: unknown[]) => binding(args) }[name];
}

type Class = { name: string; prototype: object };

export function defineMethod(owner: Class, name: string, binding = bind(`${owner.name}.${name}`)): void {
  function value(this: unknown, ...args: unknown[]) {
    return binding([this, ...args]);
  }
  Object.defineProperty(owner.prototype, name, { value, writable: true, configurable: true });
}

export function defineGetter(owner: Class, name: string, binding = bind(`${owner.name}.${name}`)): void {
  function get(this: unknown) {
    return binding([this]);
  }
  Object.defineProperty(owner.prototype, name, { get, configurable: true });
}
