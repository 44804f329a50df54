// Saved documents, one key each in localStorage, whose writes are done by the time they return.
import * as v from "valibot";
import { type Doc, fromStored, newId, toStored } from "./format";

const PREFIX = "tensorpad.document.";

const record = v.object({
  savedAt: v.number(),
  /** Changes with every write, so that a tab can tell when another has written. */
  revision: v.string(),
  fromOutside: v.boolean(),
  document: v.unknown(),
});

export interface Saved {
  id: string;
  savedAt: number;
  revision: string;
  fromOutside: boolean;
  doc: Doc;
}

export const storageKey = (id: string): string => PREFIX + id;

/** Null when there is no such document, or none that this version can read. */
export function load(id: string): Saved | null {
  try {
    const { document, ...rest } = v.parse(record, JSON.parse(localStorage.getItem(storageKey(id)) ?? ""));
    return { id, ...rest, doc: fromStored(document) };
  } catch {
    return null;
  }
}

/** Newest first. */
export function listSaved(): Saved[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(PREFIX) && load(key.slice(PREFIX.length))) || [])
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

/** Gives the new revision. Throws when storage is full or blocked, which leaves the earlier save as it was. */
export function save(id: string, doc: Doc, fromOutside: boolean): string {
  const revision = newId();
  const content = { savedAt: Date.now(), revision, fromOutside, document: toStored(doc) };
  localStorage.setItem(storageKey(id), JSON.stringify(content));
  return revision;
}

export function remove(id: string): void {
  localStorage.removeItem(storageKey(id));
}
