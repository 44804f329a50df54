import type { Handle } from "../../../js/wire/index";
import { find, invoke } from "../../../js/wire/invoke";

/** Calls the core, and holds every object that comes back until `release`. */
export class Arena {
  private held: Handle[] = [];

  call<T = Handle>(name: string, ...args: unknown[]): T {
    return invoke(find(name), args, (handle) => {
      this.held.push(handle);
      return handle;
    }) as T;
  }

  release(): void {
    for (const handle of this.held.splice(0)) handle.release();
  }
}

/** Runs `body` with an arena that is released afterwards. */
export function briefly<T>(body: (arena: Arena) => T): T {
  const arena = new Arena();
  try {
    return body(arena);
  } finally {
    arena.release();
  }
}
