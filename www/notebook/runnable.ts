import type { PlainCell } from "../files/programs";
import { notify } from "../ui/notices";
import { idlePython } from "./session";

/** The cells with pasted code repaired. Saving one's work never waits for a Python that may not answer. */
export async function runnable(cells: PlainCell[]): Promise<PlainCell[]> {
  const python = idlePython();
  if (!python) {
    notify(
      "The cells were exported as typed. To have pasted code repaired, export again when Python is ready.",
    );
    return cells;
  }
  return Promise.all(
    cells.map(async ({ kind, source }) => ({
      kind,
      source: kind === "code" ? await python.ask("runnable", source) : source,
    })),
  );
}
