import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { InputError } from "../../common/problems";
import { byteSize } from "../../common/words";
import { bundleOf } from "../../document/attachments";
import { type Bundle, dataLength, writeBundle } from "../../document/bundle";
import type { NamedBytes } from "../../document/folder";
import { type Cell, type Doc, newDocument } from "../../document/format";
import { loadResults } from "../../document/results";
import { doc } from "../../document/store";
import { writeNotebook } from "../../files/jupyter";
import { MAX_FILE_BYTES } from "../../files/limits";
import { cellsOf, writeProgram, writeScript } from "../../files/programs";
import { namesOf } from "../../files/values";
import { writeZip } from "../../files/zip";
import { cells } from "../../notebook/cells";
import { givenFiles } from "../../notebook/folder/contents";
import { runnable } from "../../notebook/runnable";
import { saveNow } from "../../notebook/runs";
import { Dialog } from "../../ui/Dialog";
import { download, fileNameFor } from "../../ui/download";
import { attempt } from "../../ui/notices";
import { useAnswer } from "../../ui/useAnswer";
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
      `With its data the file would pass ${byteSize(MAX_FILE_BYTES)}, and could not be opened again. Download the large tensors and files, and remove them from the document.`,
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

function downloadWithFiles(extension: string, text: string, files: NamedBytes[]): void {
  let { title } = doc.peek();
  while (files.some(({ name }) => name === fileNameFor(title, extension))) title += " cells";
  const program = { name: fileNameFor(title, extension), bytes: new TextEncoder().encode(text) };
  download(title, "zip", writeZip([program, ...files]));
}

export function ExportDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const names = useAnswer(givenFiles, [])?.map(({ name }) => name) ?? [];
  const [bringsFiles, setBringsFiles] = useState(true);
  const save = (format: Format): Promise<void> =>
    attempt("The export failed.", async () => {
      const text = await format.write();
      const files = bringsFiles && CELLS.includes(format) ? await givenFiles() : [];
      if (files.length > 0) downloadWithFiles(format.extension, text, files);
      else download(doc.peek().title, format.extension, [text]);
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
          {formats === CELLS && names.length > 0 && (
            <label class="export-files">
              <input
                type="checkbox"
                checked={bringsFiles}
                onChange={(event) => setBringsFiles(event.currentTarget.checked)}
              />
              In a .zip with {namesOf(names)}
            </label>
          )}
        </section>
      ))}
      <p class="muted">To save one tensor as CSV or .npy, use the buttons under it in the inspector.</p>
    </Dialog>
  );
}
