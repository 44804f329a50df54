// The worker's side of a `TensorSource`, for any worker that has started the core through js/wire.
import { call, type Handle, type HostArray } from "../../../js/wire/index";
import type { Terms } from "../accounts";
import type { Queries, Summary, TensorRef } from "../source";
import { briefly } from "./arena";
import { bitsOf, bytesOf } from "./bits";
import { castChanges } from "./castChanges";
import { type Held, picked, read, realsOf, stretch, textsOf } from "./cells";
import { entriesWithin } from "./entries";
import { summarize } from "./summary";

/** `lookUp` gives the eager tensor that an id stands for. An id must never come to mean other values. */
export function createQueries(lookUp: (id: number) => Handle): Queries {
  const held = (tensor: TensorRef): Held => ({ ...tensor, handle: lookUp(tensor.id) });
  // Three views start from the summary, which reads every cell.
  let summarized: { id: number; summary: Summary } | undefined;

  return {
    window: (tensor, { rowAxis, columnAxis, position }, rows, columns) =>
      call("core.window", lookUp(tensor.id), rowAxis, columnAxis, position, rows, columns) as string[][],
    texts: (tensor, start, count) =>
      briefly((arena) => textsOf(stretch(arena, held(tensor), start, count), count)),
    printed: (tensor) => call("core.str", lookUp(tensor.id)) as string,
    sample(tensor, offset, runs) {
      let indices = Int32Array.of(offset);
      for (const { count, stride } of runs) {
        const outer = indices;
        indices = new Int32Array(outer.length * count).map(
          (_, at) => outer[Math.floor(at / count)] + (at % count) * stride,
        );
      }
      return briefly(
        (arena) => new Float64Array(realsOf(arena, picked(arena, held(tensor), indices), tensor.dtype)),
      );
    },
    summary(tensor) {
      if (summarized?.id !== tensor.id) summarized = { id: tensor.id, summary: summarize(held(tensor)) };
      return summarized.summary;
    },
    bits: (tensor, index) => briefly((arena) => bitsOf(arena, held(tensor), index)),
    castChanges: (before, after, by) => castChanges(held(before), held(after), by),
    terms: (rule, cell, term) => call("core.terms", lookUp(rule.id), cell, term) as Terms,
    entriesWithin: (indices, first, last) => entriesWithin(held(indices), first, last),
    contents(tensor) {
      const { dtype, shape, data } = read(lookUp(tensor.id));
      return Array.isArray(data) ? data : { dtype, shape, bytes: bytesOf(data) };
    },
    npy: (tensor) => bytesOf((call("core.encode_npy", lookUp(tensor.id)) as HostArray).data as Uint8Array),
  };
}
