// What the working folder holds: the document's files, and over them the loose ones, which last while the page does.
// A cell writes only loose files, so it can never change what is saved.
import { effect, signal } from "@preact/signals";
import { loadAttachments } from "../../document/attachments";
import { type Bytes, bytesIn, type NamedBytes } from "../../document/folder";
import type { Doc } from "../../document/format";
import { doc, openId, opening } from "../../document/store";

export interface Loose {
  size: number;
  /** The page's copy. Without one, only the running Python has the file. */
  bytes?: Bytes;
  /** The user opened it, and storage had no room for it. */
  isOpened?: boolean;
}

/** By path. A folder's ends with `/`. */
export const loose = signal<ReadonlyMap<string, Loose>>(new Map());
/** The document's files that a cell has removed from the running Python. */
export const removedByCells = signal<ReadonlySet<string>>(new Set());
/** The running Python has more files than the page follows. */
export const hasUnlisted = signal(false);
export const filesAreShown = signal(false);

export function changeLoose(change: (files: Map<string, Loose>) => void): void {
  const files = new Map(loose.peek());
  change(files);
  loose.value = files;
}

/** The data of the document's files, by name. A link may have come without some. */
export async function keptBytes(folder: Doc["folder"]): Promise<Map<string, Bytes>> {
  const found = await loadAttachments(folder.map(({ key }) => key));
  return new Map(
    folder.flatMap(({ key, name }) => {
      const data = found.get(key);
      return data === undefined ? [] : [[name, bytesIn(data)]];
    }),
  );
}

/** What the cells need to run elsewhere: the files as the user gave them. */
export async function givenFiles(): Promise<NamedBytes[]> {
  const files = await keptBytes(doc.peek().folder);
  for (const [name, { bytes, isOpened }] of loose.peek()) if (isOpened && bytes) files.set(name, bytes);
  return [...files].map(([name, bytes]) => ({ name, bytes }));
}

export const withCopies = (files: ReadonlyMap<string, Loose>): Map<string, Loose> =>
  new Map([...files].filter(([, { bytes }]) => bytes));

const ofOtherDocuments = new Map<string, Map<string, Loose>>();
let last = { id: openId(), opening: opening.peek() };

effect(() => {
  const before = last;
  // A document gets a new id when another tab has changed it too.
  doc.value;
  last = { id: openId(), opening: opening.value };
  if (last.opening === before.opening || last.id === before.id) return;
  ofOtherDocuments.set(before.id, withCopies(loose.peek()));
  loose.value = ofOtherDocuments.get(last.id) ?? new Map();
  ofOtherDocuments.delete(last.id);
});
