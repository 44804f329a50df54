// A typed value as the core reads it. The wire's own decoder would merge 1 with 1.0, and tuples with lists.
import * as cell from "../../../js/wire/cells";
import { decoder, readReply } from "../../../js/wire/decode";
import { writeRequest } from "../../../js/wire/encode";
import { requestBytes } from "../../../js/wire/inbox";
import { Complex, Source, Tuple } from "../../../js/wire/index";
import { bytes, core, doubles, refreshViews, words } from "../../../js/wire/instance";
import { find, keepHandle } from "../../../js/wire/invoke";

/** The tags of docs/boundary.md that only typed text gives rise to. */
const [SLICE, ELLIPSIS] = [15, 16];

/** Start, stop and step. With none of them it is the ellipsis. */
export class Slice {
  constructor(readonly parts: Literal[]) {}
}

/** Python's int is a bigint here, and its float a number. */
export type Literal =
  null | boolean | bigint | number | string | Complex | Uint8Array | Slice | Tuple | Literal[];

/** The items of a list or a tuple. */
export const itemsOf = (value: Literal): Literal[] | undefined =>
  Array.isArray(value) ? value : value instanceof Tuple ? (value.items as Literal[]) : undefined;

export const holds = (value: Literal, test: (leaf: Literal) => boolean): boolean =>
  itemsOf(value)?.some((item) => holds(item, test)) ?? test(value);

function integerAt(at: number): bigint {
  if (words[at + 1] !== cell.APPROXIMATE) {
    const wide = (BigInt(words[at + 3]) << 32n) + BigInt(words[at + 2]);
    return words[at + 1] === cell.UNSIGNED ? wide : BigInt.asIntN(64, wide);
  }
  const nearest = doubles[at / 2 + 1];
  if (!Number.isFinite(nearest)) return BigInt(Math.sign(nearest)) * 10n ** 309n;
  // Rounding can bring an integer just below int64's range to its very edge.
  return nearest === -(2 ** 63) ? BigInt(nearest) - 1n : BigInt(nearest);
}

/** Throws the core's error for text that it cannot read. */
export function parsed(text: string): Literal {
  const parse = find("core.parse");
  writeRequest([new Source(text)]);
  const reply = core().invoke(parse, requestBytes());
  refreshViews();
  let cursor = (reply >>> 2) + cell.CELL_WORDS;
  if (words[cursor] === cell.ERROR) readReply(reply, keepHandle);

  function read(): Literal {
    const at = cursor;
    const [tag, count] = [words[at], words[at + 1]];
    cursor += cell.CELL_WORDS;
    if (tag === cell.NONE) return null;
    if (tag === cell.BOOL) return count === 1;
    if (tag === cell.INT) return integerAt(at);
    if (tag === cell.FLOAT) return doubles[at / 2 + 1];
    if (tag === ELLIPSIS) return new Slice([]);
    if (tag === cell.TEXT || tag === cell.BYTES) {
      const content = bytes.slice(4 * cursor, 4 * cursor + count);
      cursor += cell.cellsFor(count) * cell.CELL_WORDS;
      return tag === cell.TEXT ? decoder.decode(content) : content;
    }
    const items = Array.from({ length: count }, read);
    if (tag === cell.COMPLEX) return new Complex(items[0] as number, items[1] as number);
    return tag === SLICE ? new Slice(items) : tag === cell.TUPLE ? new Tuple(items) : items;
  }
  return read();
}
