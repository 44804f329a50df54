// Brings files into the notebook, to be kept with its document.
import { batch } from "@preact/signals";
import { InputError } from "../../common/problems";
import { holdAttachments, storeAttachments } from "../../document/attachments";
import { asAttachment, checkRoom, type NamedBytes } from "../../document/folder";
import { type Doc, newId } from "../../document/format";
import { clash, pathOf } from "../../document/paths";
import { doc, edit, openId } from "../../document/store";
import { namesOf } from "../../files/values";
import { notify } from "../../ui/notices";
import { embedded } from "../../ui/view";
import { changeLoose, filesAreShown, keptBytes, loose } from "./contents";

const apartFrom = (folder: Doc["folder"], added: { name: string }[]): Doc["folder"] =>
  folder.filter((old) => !added.some(({ name }) => clash(name, old.name)));

async function checkRoomFor(added: { name: string; size: number }[]): Promise<void> {
  const staying = apartFrom(doc.peek().folder, added);
  const kept = await keptBytes(staying);
  checkRoom([...staying.map(({ name }) => kept.get(name)?.length ?? 0), ...added.map(({ size }) => size)]);
}

/** The data goes first, so that a full storage leaves the saved document with the files that it had. */
async function findsRoom(folder: Doc["folder"]): Promise<boolean> {
  try {
    if (!embedded) await storeAttachments({ ...doc.peek(), steps: [], cells: [], folder });
    return true;
  } catch (error) {
    // Where storage is blocked nothing is saved, which the next edit says.
    return !(error instanceof DOMException && error.name === "QuotaExceededError");
  }
}

/** Each file takes the place of one with its name. `alongside` is a change that Undo takes back with them. */
export async function keepFiles(
  files: NamedBytes[],
  alongside = (current: Doc): Doc => current,
  target = openId(),
): Promise<boolean> {
  await checkRoomFor(files.map(({ name, bytes }) => ({ name, size: bytes.length })));
  const added = files.map(({ name }) => ({ key: newId(), name }));
  holdAttachments(new Map(added.map(({ key }, at) => [key, asAttachment(files[at].bytes)])));
  const isKept = await findsRoom(added);
  if (openId() !== target) throw new InputError("Another document was opened meanwhile.");
  batch(() => {
    edit((current) =>
      alongside(
        isKept && added.length > 0
          ? { ...current, folder: [...apartFrom(current.folder, added), ...added] }
          : current,
      ),
    );
    changeLoose((all) => {
      for (const { name, bytes } of files) {
        const earlier = all.get(name);
        if (isKept) all.delete(name);
        else if (earlier?.bytes !== bytes) all.set(name, { size: bytes.length, bytes, isOpened: true });
      }
    });
    if (files.length > 0) filesAreShown.value = true;
  });
  if (!isKept) {
    const names = namesOf(files.map(({ name }) => name));
    notify(
      `This browser's storage is full, so ${names} could not be kept with the document. Cells can read what is listed under Files until this page closes.`,
      "problem",
    );
  }
  return isKept;
}

/** Files past the limit are refused unread. */
export async function addFiles(chosen: File[]): Promise<void> {
  const target = openId();
  const named = [...new Map(chosen.map((file) => [pathOf(file.name), file]))];
  await checkRoomFor(named.map(([name, { size }]) => ({ name, size })));
  const files = await Promise.all(
    named.map(async ([name, file]) => ({ name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  const had = await keptBytes(doc.peek().folder);
  const replaced = files.filter(({ name }) => had.has(name) || loose.peek().has(name));
  if (!(await keepFiles(files, undefined, target))) return;
  const names = namesOf(files.map(({ name }) => name));
  const replacing =
    replaced.length > 0 ? `, in place of the earlier ${namesOf(replaced.map(({ name }) => name))}` : "";
  notify(`Added ${names} to the notebook's files${replacing}.`);
}
