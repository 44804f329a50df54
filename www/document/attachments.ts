// The data of opened files. It lives in IndexedDB, apart from the document, so that typing never rewrites it.
import { createStore, delMany, get, keys, set } from "idb-keyval";
import type { Attachment, Attachments, Bundle } from "./bundle";
import type { Doc } from "./format";

const held: Attachments = new Map();
const stored = new Set<string>();
const database = createStore("tensorpad", "attachments");

export const attachmentKeys = (doc: Pick<Doc, "steps">): string[] =>
  doc.steps.flatMap((step) => step.file?.key ?? []);

export function holdAttachments(attachments: Attachments): void {
  for (const [key, data] of attachments) held.set(key, data);
}

export async function loadAttachment(key: string): Promise<Attachment | undefined> {
  if (held.has(key)) return held.get(key);
  try {
    return await get<Attachment>(key, database);
  } catch {
    return undefined;
  }
}

export async function bundleOf(doc: Doc): Promise<Bundle> {
  const attachments: Attachments = new Map();
  for (const key of attachmentKeys(doc)) {
    const data = await loadAttachment(key);
    if (data !== undefined) attachments.set(key, data);
  }
  return { doc, attachments };
}

export async function storeAttachments(doc: Doc): Promise<void> {
  for (const key of attachmentKeys(doc)) {
    if (stored.has(key) || !held.has(key)) continue;
    await set(key, held.get(key), database);
    stored.add(key);
  }
}

/** Deletes the data that none of these documents uses. */
export async function sweepAttachments(documents: Doc[]): Promise<void> {
  const used = new Set(documents.flatMap(attachmentKeys));
  const unused = (await keys<string>(database)).filter((key) => !used.has(key));
  for (const key of unused) stored.delete(key);
  await delMany(unused, database);
}
