// The open document. Every change goes through `edit`, which autosaves it.
import { batch, signal } from "@preact/signals";
import { preference } from "../common/preference";
import { notify } from "../ui/notices";
import { embedded } from "../ui/view";
import { holdAttachments, releaseAttachments, storeAttachments } from "./attachments";
import type { Bundle } from "./bundle";
import { type Doc, newDocument, newId } from "./format";
import { holdsAnother, listSaved, load, type Saved, save, storageKey } from "./storage";

const SAVE_DELAY_MS = 150;

export const doc = signal<Doc>(newDocument());
/** Changes whenever another document, or another tab's version of this one, takes the place of `doc`. */
export const opening = signal(0);
/** The document came from a link or a file, so its Python is somebody else's. */
export const fromOutside = signal(false);
export const saveState = signal<"untouched" | "saved" | "failed">("untouched");

const lastOpened = preference("sessionStorage", "open");
let id = newId();
let revision: string | undefined;
let pendingSave: ReturnType<typeof setTimeout> | undefined;

export const openId = (): string => id;

export function edit(change: (current: Doc) => Doc): void {
  doc.value = change(doc.peek());
  if (!embedded) pendingSave ??= setTimeout(saveNow, SAVE_DELAY_MS);
}

/** Shows a document under a new id. It is saved from its first edit, and replaces nothing. */
export function openNew({ doc, attachments }: Bundle, outside = false): void {
  flush();
  releaseAttachments();
  holdAttachments(attachments);
  show({ id: newId(), doc, fromOutside: outside });
}

export function openSaved(saved: Saved): void {
  flush();
  if (saved.id !== id) releaseAttachments();
  show(load(saved.id) ?? saved);
  lastOpened.set(id);
  forgetFragment();
}

/** The document that this tab had open, or else the one saved last. */
export function lastSaved(): Saved | undefined {
  return load(lastOpened.get() ?? "") ?? listSaved()[0];
}

export function startAutosave(): void {
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
  addEventListener("storage", (event) => {
    if (event.key !== storageKey(id) || pendingSave || saveState.peek() === "failed") return;
    const theirs = load(id);
    if (theirs) show(theirs);
    else saveState.value = "untouched";
  });
}

/** Saves at once what is waiting to be saved. */
export function flush(): void {
  if (pendingSave) void saveNow();
}

/** A link in the address bar would reopen its own version on a reload, so it goes once it is out of date. */
export function forgetFragment(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

function show(next: Pick<Saved, "id" | "doc" | "fromOutside"> & { revision?: string }): void {
  id = next.id;
  revision = next.revision;
  batch(() => {
    doc.value = next.doc;
    fromOutside.value = next.fromOutside;
    saveState.value = revision ? "saved" : "untouched";
    opening.value++;
  });
}

async function saveNow(): Promise<void> {
  clearTimeout(pendingSave);
  pendingSave = undefined;
  // The data goes first, since another tab will ask for it as soon as it sees the document.
  const isStored = storeAttachments(doc.peek()).then(() => true, reportUnsaved);
  try {
    if (holdsAnother(id, revision)) {
      id = newId();
      notify("Another tab has changed this document too. Both versions are kept, under Open.");
    }
    revision = save(id, doc.peek(), fromOutside.peek());
  } catch (error) {
    reportUnsaved(error);
    return;
  }
  lastOpened.set(id);
  forgetFragment();
  const written = revision;
  if ((await isStored) && revision === written) saveState.value = "saved";
}

function reportUnsaved(error: unknown): false {
  saveState.value = "failed";
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  notify(
    `Your changes are not being saved, because this browser's storage is ${full ? "full" : "blocked"}. What was saved before is untouched. Use Share or Export to keep this document.`,
    "problem",
  );
  return false;
}
