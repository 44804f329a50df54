import type { Bytes, NamedBytes } from "../document/folder";
import { MAX_CELLS, newCell } from "../document/format";
import { clash, pathOf } from "../document/paths";
import { doc } from "../document/store";
import { cellsOf } from "../files/programs";
import { tab } from "../ui/view";
import { dataFiles, program } from "../workbench/engine";
import { focusRequest } from "./cells";
import { keepFiles } from "./folder/adding";
import { keptBytes, loose } from "./folder/contents";

const sameBytes = (one: Bytes, other: Bytes): boolean =>
  one.length === other.length && one.every((byte, at) => byte === other[at]);

/** A file for each step whose data came from one. A file that the notebook has already is used again. */
async function filesForSteps(): Promise<{ names: Map<string, string>; files: NamedBytes[] }> {
  const { steps, folder } = doc.peek();
  const present = await keptBytes(folder);
  const names = new Map<string, string>();
  const files: NamedBytes[] = [];
  for (const { step, extension, bytes } of await dataFiles()) {
    const stem = pathOf(steps.find(({ id }) => id === step)?.file?.name ?? "").replace(/\.[^./]*$/, "");
    const isThere = (name: string): boolean => {
      const other = loose.peek().has(name) ? loose.peek().get(name)?.bytes : present.get(name);
      return !!other && sameBytes(other, bytes);
    };
    const isTaken = (name: string): boolean =>
      [...present.keys(), ...loose.peek().keys()].some((it) => clash(it, name));
    let name = `${stem}.${extension}`;
    for (let number = 2; isTaken(name) && !isThere(name); number++)
      name = `${stem.replaceAll("/", "-")}-${number}.${extension}`;
    names.set(step, name);
    if (!present.has(name)) files.push({ name, bytes });
    present.set(name, bytes);
  }
  return { names, files };
}

/** Adds the Workbench's steps, as Python, below the cells that are there, and shows them. */
export async function openStepsInNotebook(): Promise<void> {
  const { names, files } = await filesForSteps();
  const added = cellsOf(await program("Python", names)).map(({ source, kind }) => newCell(source, kind));
  const kept = doc.peek().cells.filter(({ source }) => source.trim());
  if (kept.length + added.length > MAX_CELLS) throw new Error(`A notebook holds at most ${MAX_CELLS} cells.`);
  if (doc.peek().tf1 && kept.length > 0)
    throw new Error("The steps are TensorFlow 2 code. Switch the notebook's TensorFlow 1 mode off first.");
  await keepFiles(files, (current) => ({ ...current, cells: [...kept, ...added], tf1: false }));
  tab.value = "Notebook";
  focusRequest.value = added[0];
}
