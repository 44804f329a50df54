import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { attempt } from "../ui/notices";
import { tab } from "../ui/view";
import { type Reading, readings } from "./readings";
import "./readings.css";

/** Cancelling one file cancels those that wait behind it. */
export async function openFiles(files: Iterable<File>): Promise<void> {
  let goesOn = true;
  for (const file of [...files]) {
    await attempt(`${file.name} could not be opened.`, async () => {
      goesOn = await (await import("./openFile")).openFile(file);
    });
    if (!goesOn) return;
  }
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
    addEventListener("drop", (event) => {
      setDragging(false);
      if (!carriesFiles(event)) return;
      event.preventDefault();
      openFiles(event.dataTransfer?.files ?? []);
    });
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
      {dragging && <p class="drop-zone">Drop a table, an array, an image or a program to open it</p>}
      <div class="file-readings" aria-live="polite">
        {readings.value.map((reading) => (
          <ReadingBar key={reading} reading={reading} />
        ))}
      </div>
    </>
  );
}
