// Brings a file into the page: values become steps, and a program or a document opens on its own.
import { holdAttachments } from "../document/attachments";
import { newDocument, newId } from "../document/format";
import { edit, openNew } from "../document/store";
import { readImage } from "../files/image";
import { checkSize, MAX_FILE_BYTES, readFile } from "../files/read";
import type { Values } from "../files/values";
import { tab } from "../ui/view";
import { addStep } from "../workbench/edits";

/** Values no longer than this go into the step's form, where they can be edited. */
const MOST_CHARACTERS_IN_FORM = 4000;

function addConstant(fileName: string, stem: string, { name = stem, data, remarks }: Values): void {
  const step = {
    name:
      name
        .normalize("NFKD")
        .replace(/\p{M}/gu, "")
        .replace(/\W+/g, "_")
        .replace(/^[\d_]+|_+$/g, "")
        .slice(0, 24) || "data",
    op: "constant",
    note: remarks.length ? [`From ${fileName}.`, ...remarks].join(" ").replaceAll("`", "'") : undefined,
  };
  if (typeof data === "string" && data.length <= MOST_CHARACTERS_IN_FORM) {
    addStep({ ...step, args: { value: data, dtype: "" } });
    return;
  }
  const key = newId();
  holdAttachments(new Map([[key, data]]));
  addStep({ ...step, file: { key, name: fileName } });
}

export async function openFile(file: File): Promise<void> {
  checkSize(file.size, MAX_FILE_BYTES);
  const stem = file.name.replace(/\.[^.]*$/, "");
  const content = file.type.startsWith("image/")
    ? { values: [await readImage(file)] }
    : readFile(file.name, new Uint8Array(await file.arrayBuffer()));

  if ("values" in content) {
    for (const values of content.values) addConstant(file.name, stem, values);
    tab.value = "Workbench";
    return;
  }
  const bundle =
    "bundle" in content
      ? content.bundle
      : { doc: newDocument({ title: stem, cells: content.cells }), attachments: new Map() };
  openNew(bundle, true);
  // Unlike a link, a file would not come back with a reload, so it is saved at once.
  edit((doc) => doc);
  tab.value = bundle.doc.steps.length === 0 && bundle.doc.cells.length > 0 ? "Notebook" : "Workbench";
}
