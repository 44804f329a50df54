import { MAX_CELLS, newCell } from "../document/format";
import { doc, edit } from "../document/store";
import { cellsOf } from "../files/programs";
import { tab } from "../ui/view";
import { program } from "../workbench/engine";
import { focusRequest } from "./cells";

/** Adds the Workbench's steps, as Python, below the cells that are there, and shows them. */
export async function openStepsInNotebook(): Promise<void> {
  const added = cellsOf(await program("Python")).map(({ source, kind }) => newCell(source, kind));
  const kept = doc.peek().cells.filter(({ source }) => source.trim());
  if (kept.length + added.length > MAX_CELLS) throw new Error(`A notebook holds at most ${MAX_CELLS} cells.`);
  if (doc.peek().tf1 && kept.length > 0)
    throw new Error("The steps are TensorFlow 2 code. Switch the notebook's TensorFlow 1 mode off first.");
  edit((current) => ({ ...current, cells: [...kept, ...added], tf1: false }));
  tab.value = "Notebook";
  focusRequest.value = added[0];
}
