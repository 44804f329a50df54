// Jupyter's .ipynb files. What the page has no use for, such as metadata, passes through as it is.
import * as v from "valibot";
import { InputError } from "../common/problems";
import type { Attachments, Bundle } from "../document/bundle";
import { type Cell, jsonObject, newDocument, newId } from "../document/format";
import { lines, type Output, type Result, type Results, result } from "../document/outputs";

const CELL_ID = /^[\w-]{1,64}$/;
const PYTHON_KERNEL = {
  kernelspec: { display_name: "Python 3", language: "python", name: "python3" },
  language_info: { name: "python" },
};

const orNothing = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.fallback(v.optional(schema), undefined);

/** A later minor version may add types of cell, which need not have a source. */
const notebook = v.object({
  nbformat: v.literal(4),
  metadata: orNothing(jsonObject),
  cells: v.array(
    v.object({
      cell_type: v.string(),
      id: orNothing(v.string()),
      source: v.optional(lines, ""),
      metadata: orNothing(jsonObject),
      attachments: orNothing(jsonObject),
      execution_count: v.optional(v.unknown()),
      outputs: orNothing(v.array(v.unknown())),
    }),
  ),
});

export function readNotebook(data: unknown, title = ""): Bundle {
  const parsed = v.safeParse(notebook, data);
  if (!parsed.success) throw new InputError("It is not a Jupyter notebook of format 4.");
  const { cells, metadata } = parsed.output;
  const doc = newDocument({
    title,
    metadata,
    cells: cells.map(({ cell_type, id, source, metadata }) => ({
      kind: cell_type === "code" || cell_type === "raw" ? cell_type : "markdown",
      source,
      jupyterId: id,
      metadata: Object.keys(metadata ?? {}).length > 0 ? metadata : undefined,
    })),
  });
  const attachments: Attachments = new Map();
  const results: Results = new Map();
  for (const [at, cell] of doc.cells.entries()) {
    const { attachments: attached, execution_count: count, outputs = [] } = cells[at];
    if (cell.kind === "code") {
      if (count || outputs.length > 0) results.set(cell.id, v.parse(result, { count, outputs }));
    } else if (attached) {
      cell.attachments = newId();
      attachments.set(cell.attachments, JSON.stringify(attached));
    }
  }
  return { doc, attachments, results };
}

/** Jupyter writes text as lines, which version control compares well. */
const linesOf = (text: string): string[] => (text ? text.split(/(?<=\n|\r(?!\n))/) : []);

function writeOutput(output: Output, count: number | null): object {
  if (output.output_type === "stream") return { ...output, text: linesOf(output.text) };
  if (output.output_type === "error") return output;
  const forms = Object.entries(output.data).map(([type, form]) => [
    type,
    type.startsWith("text/") || type === "image/svg+xml" ? linesOf(String(form)) : form,
  ]);
  return {
    ...output,
    data: Object.fromEntries(forms),
    ...(output.output_type === "execute_result" && { execution_count: count }),
  };
}

const writeResult = ({ count, outputs }: Result = { count: null, outputs: [] }): object => ({
  execution_count: count,
  outputs: outputs.map((output) => writeOutput(output, count)),
});

/** A text cell's attached files, by name and then by MIME type. */
export function attachedIn(stored: unknown): Record<string, unknown> | undefined {
  try {
    return v.parse(jsonObject, JSON.parse(stored as string));
  } catch {
    return undefined;
  }
}

export function writeNotebook({ doc, attachments, results }: Bundle): string {
  const taken = new Set<string>();
  const idOf = ({ id, jupyterId = "" }: Cell): string => {
    const chosen = CELL_ID.test(jupyterId) && !taken.has(jupyterId) ? jupyterId : id;
    taken.add(chosen);
    return chosen;
  };
  const content = {
    cells: doc.cells.map((cell) => ({
      cell_type: cell.kind,
      id: idOf(cell),
      metadata: cell.metadata ?? {},
      source: linesOf(cell.source),
      ...(cell.kind === "code"
        ? writeResult(results?.get(cell.id))
        : { attachments: attachedIn(attachments.get(cell.attachments ?? "")) }),
    })),
    metadata: doc.metadata ?? PYTHON_KERNEL,
    nbformat: 4,
    nbformat_minor: 5,
  };
  return `${JSON.stringify(content, null, 1)}\n`;
}
