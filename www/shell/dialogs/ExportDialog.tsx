import type { JSX } from "preact";
import { InputError } from "../../common/problems";
import { byteSize } from "../../common/words";
import { bundleOf } from "../../document/attachments";
import { type Bundle, dataLength, writeBundle } from "../../document/bundle";
import { type Cell, type Doc, newDocument } from "../../document/format";
import { loadResults } from "../../document/results";
import { doc } from "../../document/store";
import { writeNotebook } from "../../files/jupyter";
import { MAX_FILE_BYTES } from "../../files/limits";
import { cellsOf, writeProgram, writeScript } from "../../files/programs";
import { cells } from "../../notebook/cells";
import { runnable } from "../../notebook/runnable";
import { saveNow } from "../../notebook/runs";
import { Dialog } from "../../ui/Dialog";
import { download } from "../../ui/download";
import { attempt } from "../../ui/notices";
import { tab } from "../../ui/view";
import { program } from "../../workbench/engine";
import { Choice } from "./Choice";

interface Format {
  title: string;
  extension: string;
  detail: string;
  write: () => Promise<string>;
}

const notebookCells = (file: "script" | "notebook"): Promise<Cell[]> =>
  runnable(cells.peek(), doc.peek().tf1, file);

async function withResults(version: Doc): Promise<Bundle> {
  saveNow();
  return { ...(await bundleOf(version)), results: await loadResults(version.cells) };
}

async function notebookFile(): Promise<string> {
  const version = { ...doc.peek(), steps: [], cells: await notebookCells("notebook") };
  return writeNotebook(await withResults(version));
}

async function stepsAsNotebook(): Promise<string> {
  return writeNotebook(await bundleOf(newDocument({ cells: cellsOf(await program("Python")) })));
}

async function documentFile(): Promise<string> {
  const bundle = await withResults(doc.peek());
  if (dataLength(bundle) > MAX_FILE_BYTES) {
    throw new InputError(
      `With its data the file would pass ${byteSize(MAX_FILE_BYTES)}, and could not be opened again. Save the large tensors as .npy, and remove their steps.`,
    );
  }
  return writeBundle(bundle);
}

const SCRIPT = { title: "Python script", extension: "py", detail: "Runs on TensorFlow." };
const NOTEBOOK = { title: "Jupyter notebook", extension: "ipynb", detail: "For Jupyter or Colab." };

const STEPS: Format[] = [
  { ...SCRIPT, write: async () => writeProgram(await program("Python"), "#") },
  { ...NOTEBOOK, write: stepsAsNotebook },
  {
    title: "JavaScript module",
    extension: "mjs",
    detail: "Runs on the tensorpad package.",
    write: async () => writeProgram(await program("JavaScript"), "//"),
  },
];

const CELLS: Format[] = [
  { ...SCRIPT, write: async () => writeScript(await notebookCells("script")) },
  { ...NOTEBOOK, detail: "For Jupyter or Colab, with the outputs.", write: notebookFile },
];

const WHOLE: Format = {
  title: "Tensorpad document",
  extension: "tensorpad.json",
  detail: "Steps, cells, outputs and the data of opened files.",
  write: documentFile,
};

export function ExportDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const save = ({ extension, write }: Format): Promise<void> =>
    attempt("The export failed.", async () => {
      download(doc.peek().title, extension, [await write()]);
      onClose();
    });
  const groups: [string, Format[]][] = [
    tab.value === "Notebook" ? ["The notebook's cells", CELLS] : ["The Workbench's steps", STEPS],
    ["Everything", [WHOLE]],
  ];
  return (
    <Dialog title="Export" onClose={onClose}>
      {groups.map(([heading, formats]) => (
        <section key={heading}>
          <h3>{heading}</h3>
          <ul class="choices">
            {formats.map((format) => (
              <Choice
                key={format.extension}
                title={`${format.title} (.${format.extension})`}
                detail={format.detail}
                onClick={() => save(format)}
              />
            ))}
          </ul>
        </section>
      ))}
      <p class="muted">To save one tensor as CSV or .npy, use the buttons under it in the inspector.</p>
    </Dialog>
  );
}
