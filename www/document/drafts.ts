// Writes edited documents to storage. One that cannot be written stays here, so that it is not lost.
import { signal } from "@preact/signals";
import { notify, withdraw } from "../ui/notices";
import { allAttachmentKeys, storeAttachments } from "./attachments";
import { type Doc, newId } from "./format";
import { holdsAnother, save } from "./storage";

const SAVE_DELAY_MS = 150;

/** A document as this tab has it. */
export interface Draft {
  id: string;
  doc: Doc;
  fromOutside: boolean;
  /** Of the stored version that this one comes from. */
  revision?: string;
  /** The version whose text is in storage. Its files' data may still be on the way. */
  written?: Doc;
  hasFailed?: boolean;
}

/** The documents with changes that are not wholly in storage. The list is new whenever one of them changes. */
export const unsaved = signal<Draft[]>([]);

/** The keys of the files' data that is known to be in storage. */
const storedData = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

export function noteStoredData(doc: Doc): void {
  for (const key of allAttachmentKeys(doc)) storedData.add(key);
}

export function saveSoon(draft: Draft): void {
  if (!unsaved.peek().includes(draft)) unsaved.value = [...unsaved.peek(), draft];
  timer ??= setTimeout(saveAll, SAVE_DELAY_MS);
}

/** Saves at once what is waiting to be saved. */
export function flush(): void {
  if (timer) saveAll();
}

/** Also tries again what has failed. */
export function saveAll(): void {
  clearTimeout(timer);
  timer = undefined;
  for (const draft of unsaved.peek()) void write(draft);
}

/** Stops trying to save a draft. */
export function discard(draft?: Draft): void {
  unsaved.value = unsaved.peek().filter((other) => other !== draft);
  if (!unsaved.peek().some(({ hasFailed }) => hasFailed))
    for (const cause of ["full", "blocked"] as const) withdraw(notSaving(cause));
}

/** Whether closing the page at this moment would lose something. */
export const isAtRisk = (): boolean =>
  unsaved
    .peek()
    .some(
      ({ doc, written, hasFailed }) =>
        hasFailed || written !== doc || allAttachmentKeys(doc).some((key) => !storedData.has(key)),
    );

const notSaving = (cause: "full" | "blocked"): string =>
  `Your changes are not being saved, because this browser's storage is ${cause}. They stay under Open until this page closes, and what was saved before is untouched. Use Share or Export to keep them.`;

async function write(draft: Draft): Promise<void> {
  const { doc } = draft;
  const hasNewData = allAttachmentKeys(doc).some((key) => !storedData.has(key));
  try {
    await Promise.all([storeAttachments(doc), writeText(draft)]);
    // Another tab may have asked for the data before it was there. A new revision makes it ask again.
    if (hasNewData && unsaved.peek().includes(draft) && !holdsAnother(draft.id, draft.revision))
      draft.revision = save(draft.id, draft.written ?? doc, draft.fromOutside);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!draft.hasFailed) notify(notSaving(isFull ? "full" : "blocked"), "problem");
    draft.hasFailed = true;
    unsaved.value = [...unsaved.peek()];
    return;
  }
  noteStoredData(doc);
  if (draft.doc !== doc) return;
  draft.hasFailed = false;
  discard(draft);
}

/** Done by the time it returns, as a page that is closing needs. Only its failure comes later. */
async function writeText(draft: Draft): Promise<void> {
  if (draft.written === draft.doc) return;
  if (holdsAnother(draft.id, draft.revision)) {
    draft.id = newId();
    notify("Another tab has changed this document too. Both versions are kept, under Open.");
  }
  draft.revision = save(draft.id, draft.doc, draft.fromOutside);
  draft.written = draft.doc;
  unsaved.value = [...unsaved.peek()];
}
