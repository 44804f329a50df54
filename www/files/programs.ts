// Python as .py and .ipynb files, read into cells and written from them.
import * as v from "valibot";
import { InputError } from "../common/problems";
import type { Cell } from "../document/format";
import type { Passage } from "../engine/results";

export type PlainCell = Pick<Cell, "kind" | "source">;

/** Editors and Jupytext begin a cell of a script with this line. */
const CELL_MARK = /^# ?%%.*$/gm;
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

const lines = v.union([v.string(), v.array(v.string())]);
const notebook = v.object({
  nbformat: v.literal(4),
  cells: v.array(v.object({ cell_type: v.string(), source: lines })),
});

export function readScript(text: string): PlainCell[] {
  const script = text.replace(/\r\n?/g, "\n");
  const marks = ["", ...(script.match(CELL_MARK) ?? [])];
  return script
    .split(CELL_MARK)
    .map((part, at): PlainCell => {
      const source = part.replace(/^\n+/, "").trimEnd();
      return /\[(markdown|md)\]/.test(marks[at])
        ? { kind: "markdown", source: source.replace(/^# ?/gm, "") }
        : { kind: "code", source };
    })
    .filter(({ source }) => source);
}

/** Outputs are dropped: they may hold markup, and the cells can run again. */
export function readNotebook(data: unknown): PlainCell[] {
  if (!v.is(notebook, data)) throw new InputError("It is not a Jupyter notebook of format 4.");
  return data.cells.map(({ cell_type, source }) => ({
    kind: cell_type === "code" ? "code" : "markdown",
    source: [source].flat().join(""),
  }));
}

export const cellsOf = (passages: Passage[]): PlainCell[] =>
  passages.flatMap(({ note, code }): PlainCell[] => [
    ...(note ? [{ kind: "markdown", source: note } as const] : []),
    { kind: "code", source: code },
  ]);

/** Every line of the text, whatever ends it, stays inside a comment. */
const commented = (text: string, mark: string): string =>
  text
    .replaceAll("\0", "")
    .split(LINE_BREAK)
    .map((line) => `${mark} ${line}`.trimEnd())
    .join("\n");

export function writeScript(cells: PlainCell[]): string {
  const parts = cells.map(({ kind, source }) =>
    kind === "code" ? `# %%\n${source}` : `# %% [markdown]\n${commented(source, "#")}`,
  );
  return `${parts.join("\n\n")}\n`;
}

export function writeProgram(passages: Passage[], mark: "#" | "//"): string {
  return `${passages.map(({ note, code }) => (note ? `${commented(note, mark)}\n${code}` : code)).join("\n\n")}\n`;
}

export function writeNotebook(cells: PlainCell[]): string {
  const content = {
    cells: cells.map(({ kind, source }, at) => ({
      id: `cell-${at}`,
      cell_type: kind,
      metadata: {},
      source: source.split(/(?<=\n)/),
      ...(kind === "code" && { execution_count: null, outputs: [] }),
    })),
    metadata: {
      kernelspec: { display_name: "Python 3", language: "python", name: "python3" },
      language_info: { name: "python" },
    },
    nbformat: 4,
    nbformat_minor: 5,
  };
  return `${JSON.stringify(content, null, 1)}\n`;
}
