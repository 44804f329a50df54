import { type Cell, newCell } from "../document/format";
import { importsFor, reliesOnImports } from "../files/programs";
import { notify } from "../ui/notices";
import { idlePython } from "./session";

const AS_TYPED =
  "The cells were exported as typed. To have pasted code repaired, export again when Python is ready.";
const AWAITS =
  "A cell uses await outside a function, which a script cannot. Export it as a Jupyter notebook.";

/** The cells as a file holds them. Saving one's work never waits for a Python that may not answer. */
export async function runnable(
  typed: Cell[],
  tensorFlow1: boolean,
  file: "script" | "notebook",
): Promise<Cell[]> {
  const imports = importsFor(tensorFlow1);
  const wantsImports = file === "script" || tensorFlow1 || reliesOnImports(typed);
  const cells = wantsImports && typed[0]?.source !== imports ? [newCell(imports), ...typed] : typed;
  const python = idlePython();
  if (!python) {
    notify(AS_TYPED);
    return cells;
  }
  const code = cells.filter(({ kind }) => kind === "code");
  let sources = await Promise.all(
    code.map(({ source }) => python.ask("runnable", source, file === "notebook")),
  );
  if (file === "script") {
    const script = await python.ask("joined", JSON.stringify(sources));
    if (script.awaits) notify(AWAITS);
    sources = script.cells;
  }
  return cells.map((cell) =>
    cell.kind === "code" ? { ...cell, source: sources.shift() ?? cell.source } : cell,
  );
}
