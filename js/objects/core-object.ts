import type { Binding } from "../bind.js";
import { attach, free } from "../lifetime.js";
import { PRINTED } from "../preview.js";
import { errors, TensorpadError } from "../wire/errors.js";
import { HANDLE, type Handle } from "../wire/handle.js";
import { call } from "../wire/invoke.js";

/** @internal */
export const CREATE: unique symbol = Symbol();

/** An object that lives in the core. */
export class CoreObject {
  /** @internal */
  declare [HANDLE]: Handle;

  /** @internal The table's constructor for this class, if it has one. */
  declare static readonly [CREATE]?: Binding;

  protected constructor(...args: unknown[]) {
    const create = new.target[CREATE];
    if (!create)
      throw new errors.TypeError(`A ${new.target.name} comes from a function, and not from \`new\`.`);
    attach(this, create(args) as Handle);
  }

  /** Frees this at once. Using it afterwards is an error, and disposing of it again is not. */
  dispose(): void {
    free(this);
  }

  declare [Symbol.dispose]: () => void;

  /** Whether this has been freed, by `dispose` or by `tidy`. */
  get isDisposed(): boolean {
    try {
      // Any object will do for this function, unless it is gone.
      call("is_tensor", this);
      return false;
    } catch {
      return true;
    }
  }

  /** What Python's `print` shows. */
  toString(): string {
    return call("core.str", this) as string;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return printed(this);
  }

  /** @internal */
  get [PRINTED](): string {
    return printed(this);
  }
}

/** @internal Where the symbol is missing, as in Safari, compilers look for `using`'s method under the other one. */
export const DISPOSE = Symbol.dispose ?? Symbol.for("Symbol.dispose");
CoreObject.prototype[DISPOSE as typeof Symbol.dispose] = CoreObject.prototype.dispose;

function printed(object: CoreObject): string {
  try {
    // Python's form for an object without one of its own would only name a module and an address.
    return (call("core.repr", object) as string).replace(/^<\S+ object at.*/, object.constructor.name);
  } catch (error) {
    // Logging must not throw, even for what has been disposed.
    if (error instanceof TensorpadError) return `<${object.constructor.name}: ${error.reason}>`;
    throw error;
  }
}
