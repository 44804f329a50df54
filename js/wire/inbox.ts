// Writes the cells of one request straight into the core's memory.
import { CELL_BYTES, CELL_WORDS, cellsFor } from "./cells.js";
import { errors } from "./errors.js";
import { bytes, core, doubles, refreshViews, words } from "./instance.js";

/** No allocation in a 32-bit memory can be larger. */
export const MAX_BYTES = 2 ** 31 - CELL_BYTES;
const FIRST_CAPACITY = 256;

let firstWord = 0;
let capacity = 0;
let used = 0;

export function outOfMemory(byteCount: number): Error {
  return new errors.ResourceExhaustedError(`OOM when allocating ${byteCount} bytes for an argument.`, {
    hint: "A tensor holds under 2 GiB, and all of them under 4 GiB. Free tensors with dispose() or tf.tidy().",
  });
}

export function startRequest(): void {
  // Until the request is sent, only this module can grow the memory, so it need not check at each cell.
  refreshViews();
  used = 0;
}

export const requestBytes = (): number => used * CELL_BYTES;

function grow(needed: number): boolean {
  const cells = Math.max(needed, capacity * 2, FIRST_CAPACITY);
  const address = cells * CELL_BYTES <= MAX_BYTES ? core().reserve(cells * CELL_BYTES) >>> 0 : 0;
  if (address === 0) return false;
  refreshViews();
  firstWord = address >>> 2;
  capacity = cells;
  return true;
}

/**
 * The inbox's address, once it has room for a request that another face has encoded, or 0 when memory is full.
 * Growing moves the inbox, so only this module may do that.
 */
export function inboxFor(byteCount: number): number {
  const cells = cellsFor(byteCount);
  return cells < capacity || grow(cells + 1) ? firstWord * 4 : 0;
}

/** Makes room for some cells, and gives the index of their first word. */
function claim(cells: number): number {
  if (used + cells > capacity && !grow(used + cells)) throw outOfMemory((used + cells) * CELL_BYTES);
  const at = firstWord + used * CELL_WORDS;
  used += cells;
  return at;
}

export function writeCell(tag: number, a = 0, b = 0, c = 0): void {
  const at = claim(1);
  words[at] = tag;
  words[at + 1] = a;
  words[at + 2] = b;
  words[at + 3] = c;
}

export function writeDouble(tag: number, value: number, a = 0): void {
  const at = claim(1);
  words[at] = tag;
  words[at + 1] = a;
  doubles[(at >>> 1) + 1] = value;
}

export function writeBytes(tag: number, content: Uint8Array): void {
  writeCell(tag, content.length);
  const at = claim(cellsFor(content.length));
  bytes.set(content, at * 4);
}

const encoder = new TextEncoder();

export function writeText(tag: number, text: string): void {
  // Nearly every text is a short ASCII name, which is copied faster than TextEncoder starts.
  if (text.length > 64 || /[^ -~]/.test(text)) {
    writeBytes(tag, encoder.encode(text));
    return;
  }
  writeCell(tag, text.length);
  const start = claim(cellsFor(text.length)) * 4;
  for (let i = 0; i < text.length; i++) bytes[start + i] = text.charCodeAt(i);
}

/** Copies the data of the request's next `ARRAY`. */
export function stage(data: ArrayBufferView): void {
  const content = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  const address = content.length <= MAX_BYTES ? core().stage(content.length) >>> 0 : 0;
  if (address === 0) throw outOfMemory(content.length);
  refreshViews();
  bytes.set(content, address);
}
