// The data of opened files. It lives in IndexedDB, apart from the document, so that typing never rewrites it.
import { createStore, get, promisifyRequest } from "idb-keyval";
import type { Attachment, Attachments, Bundle } from "./bundle";
import type { Doc } from "./format";

/** The data of the open document, and of the steps that Undo can bring back. */
const held: Attachments = new Map();
export const database = createStore("tensorpad", "attachments");

export const attachmentKeys = (doc: Pick<Doc, "steps">): string[] =>
  doc.steps.flatMap((step) => step.file?.key ?? []);

/** Those of the steps, of the notebook's files, and of the pictures in its text cells. */
export const allAttachmentKeys = (doc: Doc): string[] => [
  ...attachmentKeys(doc),
  ...doc.folder.map(({ key }) => key),
  ...doc.cells.flatMap((cell) => cell.attachments ?? []),
];

export function holdAttachments(attachments: Attachments): void {
  for (const [key, data] of attachments) held.set(key, data);
}

export const releaseAttachments = (): void => held.clear();

/** What is not found is left out, and its step says so. */
export async function loadAttachments(wanted: string[]): Promise<Attachments> {
  const found: Attachments = new Map();
  for (const key of wanted) {
    try {
      const data = held.get(key) ?? (await get<Attachment>(key, database));
      if (data !== undefined) found.set(key, data);
    } catch {
      // Storage is blocked.
    }
  }
  holdAttachments(found);
  return found;
}

export const bundleOf = async (doc: Doc): Promise<Bundle> => ({
  doc,
  attachments: await loadAttachments(allAttachmentKeys(doc)),
});

/** Asks the database each time what it lacks, since another tab may have swept it. */
export async function storeAttachments(doc: Doc): Promise<void> {
  const used = allAttachmentKeys(doc);
  const entries = [...held].filter(([key]) => used.includes(key));
  if (entries.length === 0) return;
  await database("readwrite", (store) => {
    for (const [key, data] of entries) {
      const lookUp = store.getKey(key);
      lookUp.onsuccess = () => lookUp.result ?? store.put(data, key);
    }
    return promisifyRequest(store.transaction);
  });
}
