// What the Files panel does to a file, or to a folder with all that is in it.
import { batch, signal } from "@preact/signals";
import { InputError } from "../../common/problems";
import type { NamedBytes } from "../../document/folder";
import { baseName, isFolder, isWithin } from "../../document/paths";
import { doc, edit } from "../../document/store";
import { downloadAs } from "../../ui/download";
import { idlePython } from "../session";
import { keepFiles } from "./adding";
import { changeLoose, loose } from "./contents";
import { type Entry, filesAmong } from "./listing";

/** The latest removal, which can be taken back. */
export const removal = signal<{ path: string; undo: () => void }>();

async function contentsOf(entries: Entry[]): Promise<NamedBytes[]> {
  const present = entries.filter(({ state }) => state !== "missing");
  const uncopied = present.flatMap(({ path, bytes }) => (bytes ? [] : path));
  const python = idlePython();
  if (uncopied.length > 0 && !python)
    throw new InputError("Only Python has it, so wait until the cell ends.");
  const fetched = (uncopied.length > 0 && (await python?.ask("readFiles", uncopied))) || [];
  return present.map(({ path, bytes }) => ({ name: path, bytes: bytes ?? fetched[uncopied.indexOf(path)] }));
}

export async function save(path: string, entries: Entry[]): Promise<void> {
  const files = await contentsOf(entries);
  if (!isFolder(path)) return downloadAs(baseName(path), [files[0].bytes]);
  const { writeZip } = await import("../../files/zip");
  const above = path.length - `${baseName(path)}/`.length;
  downloadAs(
    `${baseName(path)}.zip`,
    writeZip(files.map(({ name, bytes }) => ({ name: name.slice(above), bytes }))),
  );
}

export async function keep(entries: Entry[]): Promise<void> {
  await keepFiles(await contentsOf(filesAmong(entries).filter(({ path }) => loose.peek().has(path))));
}

export function remove(path: string): void {
  const kept = doc.peek().folder.filter(({ name }) => isWithin(name, path));
  const written = [...loose.peek()].filter(([name]) => isWithin(name, path));
  const undo = (): void =>
    batch(() => {
      const isFree = ({ name }: { name: string }): boolean =>
        !doc.peek().folder.some((it) => it.name === name);
      if (kept.some(isFree))
        edit((current) => ({ ...current, folder: [...current.folder, ...kept.filter(isFree)] }));
      changeLoose((files) => {
        for (const [name, file] of written) files.set(name, file);
      });
      removal.value = undefined;
    });
  batch(() => {
    if (kept.length > 0)
      edit((current) => ({ ...current, folder: current.folder.filter((it) => !kept.includes(it)) }));
    changeLoose((files) => {
      for (const [name] of written) files.delete(name);
    });
    removal.value = { path, undo };
  });
}
