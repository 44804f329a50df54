// Brings a file into the page: values become steps, and a program or a document opens on its own.
import { signal } from "@preact/signals";
import { InputError } from "../common/problems";
import { holdAttachments } from "../document/attachments";
import type { Bundle } from "../document/bundle";
import { newDocument, newId, type Step } from "../document/format";
import { keepResults } from "../document/results";
import { doc, edit, openId, openNew } from "../document/store";
import { readInBackground } from "../files/background";
import type { Content } from "../files/read";
import type { Choices, Offer, Values } from "../files/values";
import { attempt, offer } from "../ui/notices";
import { tab } from "../ui/view";
import { addSteps, updateStep } from "../workbench/edits";
import { type Reading, readings } from "./readings";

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

function fieldsOf({ data, args, remarks }: Values, fileName: string): Pick<Step, "args" | "file" | "note"> {
  const note = remarks.length ? [`From ${fileName}.`, ...remarks].join(" ").replaceAll("`", "'") : undefined;
  if (typeof data === "string" && data.length <= MOST_CHARACTERS_IN_FORM)
    return { note, args: { value: data, dtype: "", ...args }, file: undefined };
  const key = newId();
  holdAttachments(new Map([[key, data]]));
  return { note, args: { ...args }, file: { key, name: fileName } };
}

/** Undefined if the user cancels. */
async function read(file: File, choices: Choices = {}): Promise<Content | undefined> {
  const controller = new AbortController();
  const reading: Reading = { name: file.name, done: signal(), cancel: () => controller.abort() };
  const report = (done: number): void => {
    reading.done.value = done;
  };
  readings.value = [...readings.peek(), reading];
  try {
    return await readInBackground(file, choices, report, controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
  } finally {
    readings.value = readings.peek().filter((other) => other !== reading);
  }
}

async function readAgain(step: Step, file: File, choices: Choices): Promise<void> {
  const content = await read(file, choices);
  if (!content || !("values" in content)) return;
  if (!doc.peek().steps.includes(step)) throw new InputError(`${step.name} was changed meanwhile.`);
  const [values] = content.values;
  updateStep(step.id, fieldsOf(values, file.name));
  offerAnother(
    doc.peek().steps.find(({ id }) => id === step.id),
    file,
    values.offer,
  );
}

function offerAnother(step: Step | undefined, file: File, other?: Offer): void {
  if (!step || !other) return;
  const withdraw = offer(`${step.name}: ${other.text}`, {
    label: other.label,
    apply: () => attempt(`${file.name} cannot be read that way.`, () => readAgain(step, file, other.choices)),
  });
  // The offer would undo an edit of the step, and is pointless once the step is gone.
  const stopWatching = doc.subscribe(({ steps }) => {
    if (steps.includes(step)) return;
    withdraw();
    stopWatching();
  });
}

/** Whether it would open as a document. */
export const holdsProgram = async (file: File): Promise<boolean> =>
  !!(await read(file).catch(() => undefined));

/** False if the user cancels. */
export async function openFile(file: File): Promise<boolean> {
  const target = openId();
  const content = await read(file);
  if (!content) return false;
  const stem = file.name.replace(/\.[^.]*$/, "");

  if ("values" in content) {
    if (openId() !== target) throw new InputError("Another document was opened while it was being read.");
    for (const values of content.values) {
      const name = stepName(values.name ?? stem);
      offerAnother(addSteps([{ name, op: "constant", ...fieldsOf(values, file.name) }]), file, values.offer);
    }
    tab.value = "Workbench";
    return true;
  }
  const bundle: Bundle =
    "bundle" in content
      ? content.bundle
      : { doc: newDocument({ title: stem, cells: content.cells }), attachments: new Map() };
  if (bundle.results?.size) void keepResults(bundle.results);
  openNew(bundle, true);
  // Unlike a link, a file would not come back with a reload, so it is saved at once.
  edit((current) => current);
  tab.value = bundle.doc.steps.length === 0 && bundle.doc.cells.length > 0 ? "Notebook" : "Workbench";
  return true;
}
