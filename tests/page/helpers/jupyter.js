import { newDocument } from "../../../www/document/format.ts";
import { readNotebook, writeNotebook } from "../../../www/files/jupyter.ts";

/** Cells as they come back from an .ipynb file. */
export function throughNotebook(cells) {
  const file = writeNotebook({ doc: newDocument({ cells }), attachments: new Map() });
  return readNotebook(JSON.parse(file)).doc.cells.map(({ kind, source }) => ({ kind, source }));
}
