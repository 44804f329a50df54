import type { Entry } from "../source";
import { briefly } from "./arena";
import { type Held, realsOf } from "./cells";

const MOST_ENTRIES = 1000;

/** The entries of a sparse tensor whose indices lie from `first` to `last` along every axis. */
export const entriesWithin = ({ handle }: Held, first: number[], last: number[]): Entry[] =>
  briefly((arena) => {
    const beyond = (op: string, bound: number[]) =>
      arena.call(op, handle, arena.call("constant", bound, "int64"));
    const within = arena.call("logical_and", beyond("greater_equal", first), beyond("less_equal", last));
    const found = arena.call("where", arena.call("reduce_all", within, 1));
    const numbers = [...realsOf(arena, found, "int64").slice(0, MOST_ENTRIES)];
    const indices = realsOf(arena, arena.call("gather", handle, Int32Array.from(numbers)), "int64");
    return numbers.map((number, at) => ({
      number,
      position: [...indices.slice(at * first.length, (at + 1) * first.length)],
    }));
  });
