// The open document. Every change goes through `edit`, which saves it and lets it be undone.
import { batch, computed, effect, signal } from "@preact/signals";
import { preference } from "../common/preference";
import { dismissPassing, notify } from "../ui/notices";
import { embedded } from "../ui/view";
import { holdAttachments, releaseAttachments } from "./attachments";
import type { Bundle } from "./bundle";
import { type Draft, flush, isAtRisk, noteStoredData, saveSoon, unsaved } from "./drafts";
import { type Doc, newDocument, newId } from "./format";
import { type Direction, exchange, forgetHistory, remember } from "./history";
import { listSaved, load, storageKey } from "./storage";

export const doc = signal<Doc>(newDocument());
/** Changes whenever another document, or another tab's version of this one, takes the place of `doc`. */
export const opening = signal(0);
/** The latest undo or redo, for the tabs to show. One made with the keys takes the focus along. */
export const travelled = signal<{ from: Doc; to: Doc; byKeys: boolean }>();

const open = signal<Draft>({ id: newId(), doc: doc.peek(), fromOutside: false });
const lastOpened = preference("sessionStorage", "open");

/** The document came from a link or a file, so its Python is somebody else's. */
export const fromOutside = computed(() => open.value.fromOutside);

export const saveState = computed(() => {
  const draft = open.value;
  if (unsaved.value.includes(draft)) return draft.hasFailed ? "failed" : "saving";
  return draft.revision ? "saved" : "untouched";
});

export const openId = (): string => open.peek().id;

/** Edits that name the same `field`, with no pause between them, are undone as one. */
export function edit(change: (current: Doc) => Doc, field?: string): void {
  const current = doc.peek();
  const next = change(current);
  batch(() => {
    if (next !== current) remember(current, field);
    replace(next);
  });
}

export function travel(direction: Direction, byKeys = false): void {
  batch(() => {
    const from = doc.peek();
    const to = exchange(from, direction);
    if (!to) return;
    replace(to);
    travelled.value = { from, to, byKeys };
  });
}

/** Saves a change that is not the user's own, and so is not for Undo. */
export function replace(next: Doc): void {
  open.peek().doc = next;
  doc.value = next;
  if (!embedded) saveSoon(open.peek());
}

/** Shows a document under a new id. It is saved from its first edit, and replaces nothing. */
export function openNew({ doc, attachments }: Bundle, outside = false): void {
  leave();
  holdAttachments(attachments);
  show({ id: newId(), doc, fromOutside: outside });
}

/** Opens a saved document, or one that is waiting to be saved. False if there is none with this id. */
export function openKept(id: string): boolean {
  if (id === openId()) return true;
  const draft = unsaved.peek().find((other) => other.id === id) ?? loadDraft(id);
  if (!draft) return false;
  leave();
  show(draft);
  return true;
}

/** Opens the document that this tab had open, or else the one saved last. False if none is saved. */
export const openLast = (): boolean => openKept(lastOpened.get() ?? "") || openKept(listSaved()[0]?.id ?? "");

export function startAutosave(): void {
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
  addEventListener("beforeunload", (event) => {
    flush();
    if (isAtRisk()) event.preventDefault();
  });
  addEventListener("storage", (event) => {
    const own = open.peek();
    const hasOwnChanges = own.hasFailed || (saveState.peek() === "saving" && own.written !== own.doc);
    if (event.key !== storageKey(own.id) || hasOwnChanges) return;
    const theirs = loadDraft(own.id);
    if (theirs) show(theirs);
    else open.value = { ...own, revision: undefined, written: undefined };
  });
  effect(() => {
    unsaved.value;
    if (open.value.revision) lastOpened.set(openId());
  });
}

function loadDraft(id: string): Draft | undefined {
  const saved = load(id);
  if (!saved) return;
  noteStoredData(saved.doc);
  return { ...saved, written: saved.isOld ? undefined : saved.doc };
}

function leave(): void {
  dismissPassing();
  flush();
  const left = open.peek();
  if (unsaved.peek().includes(left) && (left.hasFailed || left.written !== left.doc))
    notify(`“${left.doc.title || "Untitled"}” is not saved. It stays under Open until this page closes.`);
  // The data of a document that is not saved yet is nowhere else.
  if (!isAtRisk()) releaseAttachments();
}

function show(draft: Draft): void {
  batch(() => {
    open.value = draft;
    doc.value = draft.doc;
    travelled.value = undefined;
    forgetHistory();
    opening.value++;
  });
}
