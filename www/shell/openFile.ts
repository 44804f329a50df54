// Brings a file into the page: values become steps, and a program or a document opens on its own.
import { holdAttachments } from "../document/attachments";
import { newDocument, newId, type Step } from "../document/format";
import { doc, edit, openNew } from "../document/store";
import { readImage } from "../files/image";
import { checkSize, readFile, START_BYTES } from "../files/read";
import type { Values } from "../files/values";
import { attempt, offer } from "../ui/notices";
import { tab } from "../ui/view";
import { addSteps, updateStep } from "../workbench/edits";

/** Values no longer than this go into the step's form, where they can be edited. */
const MOST_CHARACTERS_IN_FORM = 4000;

const stepName = (words: string): string =>
  words
    .slice(0, 200)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/\W+/g, "_")
    .replace(/^[\d_]+|_+$/g, "")
    .slice(0, 24) || "data";

function fieldsOf({ data, remarks }: Values, fileName: string): Pick<Step, "args" | "file" | "note"> {
  const note = remarks.length ? [`From ${fileName}.`, ...remarks].join(" ").replaceAll("`", "'") : undefined;
  if (typeof data === "string" && data.length <= MOST_CHARACTERS_IN_FORM)
    return { note, args: { value: data, dtype: "" }, file: undefined };
  const key = newId();
  holdAttachments(new Map([[key, data]]));
  return { note, args: {}, file: { key, name: fileName } };
}

function addConstant(fileName: string, stem: string, values: Values): void {
  const step = addSteps([
    {
      name: stepName(values.name ?? stem),
      op: "constant",
      ...fieldsOf(values, fileName),
    },
  ]);
  const { firstRow } = values;
  if (!step || !firstRow) return;
  const withdraw = offer(`The first row of ${step.name} (${firstRow.text}) was read as values.`, {
    label: "Make it the header",
    apply: () =>
      attempt("The first row cannot be the header.", () =>
        updateStep(step.id, fieldsOf(firstRow.asHeader(), fileName)),
      ),
  });
  // The offer would undo an edit of the step, and is pointless once the step is gone.
  const stopWatching = doc.subscribe(({ steps }) => {
    if (steps.includes(step)) return;
    withdraw();
    stopWatching();
  });
}

export async function openFile(file: File): Promise<void> {
  checkSize(file, new Uint8Array(await file.slice(0, START_BYTES).arrayBuffer()));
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
  edit((current) => current);
  tab.value = bundle.doc.steps.length === 0 && bundle.doc.cells.length > 0 ? "Notebook" : "Workbench";
}
