// Decides where opened and dropped files go. While the Notebook shows, data stays there.
import { InputError } from "../common/problems";
import { grouped } from "../common/words";
import { MAX_FILES } from "../document/format";
import { isClutter } from "../document/paths";
import { doc, opening } from "../document/store";
import { attempt, offer } from "../ui/notices";
import { tab } from "../ui/view";
import { holdsProgram, openFile } from "./openFile";

const isDocument = ({ name }: File): boolean => /^[^/]*\.(ipynb|tensorpad\b[^/]*)$/i.test(name);
/** A script may be a module for the cells to import, and an archive may be their data. */
const mayBeProgram = async (file: File): Promise<boolean> =>
  /^[^/]*\.py$/i.test(file.name) || (/^[^/]*\.zip$/i.test(file.name) && (await holdsProgram(file)));
const isWheel = ({ name }: File): boolean => /\.whl$/i.test(name);

/** False if the user cancels. */
async function open(file: File): Promise<boolean> {
  let goesOn = true;
  await attempt(`${file.name} could not be opened.`, async () => {
    goesOn = await openFile(file);
  });
  return goesOn;
}

async function addToNotebook(files: File[], programs: File[]): Promise<void> {
  const what = files.length === 1 ? files[0].name : `The ${files.length} files`;
  await attempt(`${what} could not be added.`, async () => {
    await (await import("../notebook/folder/adding")).addFiles(files);
    tab.value = "Notebook";
    if (programs.length !== 1) return;
    const [program] = programs;
    const withdraw = offer(`${program.name} is among this notebook's files.`, {
      label: "Open as a new notebook",
      apply: () => open(program),
    });
    const shown = opening.peek();
    const stopWatching = opening.subscribe((now) => {
      if (now === shown) return;
      withdraw();
      stopWatching();
    });
  });
}

/** Documents open first, so that the files chosen with one join it. Cancelling one file cancels those behind it. */
export async function openAll(chosen: File[]): Promise<void> {
  const files = chosen.filter(({ name }) => !isClutter(name));
  const forNotebook: File[] = [];
  const programs: File[] = [];
  for (const file of [...files.filter(isDocument), ...files.filter((it) => !isDocument(it))]) {
    let stays = !isDocument(file) && (tab.peek() === "Notebook" || isWheel(file) || file.name.includes("/"));
    if (stays && (await mayBeProgram(file))) {
      stays = doc.peek().cells.some(({ source }) => source.trim());
      if (stays) programs.push(file);
    }
    if (stays) forNotebook.push(file);
    else if (!(await open(file))) return;
  }
  if (forNotebook.length > 0) await addToNotebook(forNotebook, programs);
}

/** The files in a dropped folder, each named by its path. */
export async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (isClutter(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [new File([file], entry.fullPath.slice(1), { type: file.type })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // The entries come in batches, and the last is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return files;
    for (const inner of batch) files.push(...(await filesIn(inner)));
    if (files.length > MAX_FILES)
      throw new InputError(`A notebook keeps at most ${grouped(MAX_FILES)} files.`);
  }
}
