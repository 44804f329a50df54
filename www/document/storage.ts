// Saved documents, one key each in localStorage, whose writes are done by the time they return.
import * as v from "valibot";
import { type Doc, fromStored, newId, toStored } from "./format";

const PREFIX = "tensorpad.document.";

/** Every version of the format keeps this wrapping. */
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
  /** It is stored in an older version, where its cells have no ids. */
  isOld: boolean;
}

export const storageKey = (id: string): string => PREFIX + id;

/** What is stored under each id. Nothing where storage is blocked. */
export function storedTexts(): Map<string, string> {
  try {
    const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return new Map(entries.map(([key, text]) => [key.slice(PREFIX.length), text]));
  } catch {
    return new Map();
  }
}

/** Null when there is no such document, or none that this version can read. */
export function load(id: string): Saved | null {
  try {
    const { document, ...rest } = v.parse(record, JSON.parse(localStorage.getItem(storageKey(id)) ?? ""));
    const doc = fromStored(document);
    return { id, ...rest, doc, isOld: (document as Doc).tensorpad !== doc.tensorpad };
  } catch {
    return null;
  }
}

/** Newest first. */
export const listSaved = (): Saved[] =>
  [...storedTexts().keys()].flatMap((id) => load(id) ?? []).sort((a, b) => b.savedAt - a.savedAt);

/** Whether a save would replace something other than this revision, be it readable or not. */
export const holdsAnother = (id: string, revision?: string): boolean =>
  localStorage.getItem(storageKey(id)) !== null && (!revision || load(id)?.revision !== revision);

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
