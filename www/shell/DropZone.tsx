import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { attempt } from "../ui/notices";
import { tab } from "../ui/view";
import { type Reading, readings } from "./readings";
import "./readings.css";

export function openFiles(files: Iterable<File>, folders: FileSystemEntry[] = []): Promise<void> {
  const chosen = [...files];
  return attempt("Nothing was opened.", async () => {
    const { filesIn, openAll } = await import("./openFiles");
    await openAll([...chosen, ...(await Promise.all(folders.map(filesIn))).flat()]);
  });
}

function openDropped({ items }: DataTransfer): void {
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  openFiles(
    dropped.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? file : [])),
    dropped.flatMap(({ entry }) => (entry?.isDirectory ? entry : [])),
  );
}

function ReadingBar({ reading: { name, done, cancel } }: { reading: Reading }): JSX.Element {
  return (
    <div class="file-reading card">
      <label>
        Reading {name}
        <progress {...(done.value !== undefined && { value: done.value })} />
      </label>
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

/** Takes files dropped anywhere on the page, and whatever is pasted outside a field, and shows them being read. */
export function DropZone(): JSX.Element {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const carriesFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
    addEventListener("dragover", (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setDragging(true);
    });
    addEventListener("dragleave", (event) => event.relatedTarget || setDragging(false));
    const onDrop = (event: DragEvent): void => {
      setDragging(false);
      if (!event.dataTransfer || !carriesFiles(event)) return;
      event.preventDefault();
      openDropped(event.dataTransfer);
    };
    // Ahead of a cell's editor, which would paste the file's text.
    addEventListener("drop", onDrop, { capture: true });
    addEventListener("paste", ({ target, clipboardData }) => {
      if (!clipboardData || tab.peek() !== "Workbench") return;
      if (target instanceof Element && target.closest("input, textarea, dialog")) return;
      // A spreadsheet offers a picture of the cells beside their text.
      const text = clipboardData.getData("text/plain");
      const useText = text.includes("\t") || (text.trim() && clipboardData.files.length === 0);
      openFiles(useText ? [new File([text], "pasted.txt")] : clipboardData.files);
    });
  }, []);
  return (
    <>
      {dragging && (
        <p class="drop-zone">
          {tab.value === "Notebook"
            ? "Drop files for the cells to read, or a notebook to open it"
            : "Drop a table, an array, an image or a program to open it"}
        </p>
      )}
      <div class="file-readings" aria-live="polite">
        {readings.value.map((reading) => (
          <ReadingBar key={reading} reading={reading} />
        ))}
      </div>
    </>
  );
}
