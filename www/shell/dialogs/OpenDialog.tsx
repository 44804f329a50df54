import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../common/words";
import { type Draft, discard, flush, saveAll, unsaved } from "../../document/drafts";
import { newDocument } from "../../document/format";
import { listSaved, remove, type Saved, storedTexts } from "../../document/storage";
import { openId, openKept, openNew } from "../../document/store";
import { sweepAttachments } from "../../document/sweep";
import { Dialog } from "../../ui/Dialog";
import { Icon, IconButton } from "../../ui/Icon";
import { attempt } from "../../ui/notices";
import { StorageWarning } from "../../ui/StorageWarning";
import { tab } from "../../ui/view";
import { openFiles } from "../DropZone";
import { Choice } from "./Choice";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function detailOf(item: Saved | Draft, isUnsaved: boolean): string {
  const { id, doc } = item;
  const parts = [
    counted(doc.steps.length, "step"),
    doc.cells.length > 0 && counted(doc.cells.length, "cell"),
    doc.folder.length > 0 && counted(doc.folder.length, "file"),
    "savedAt" in item && !isUnsaved ? WHEN.format(item.savedAt) : "not saved: kept until this page closes",
  ];
  return [...parts, id === openId() && "open now"].filter(Boolean).join(" · ");
}

function openBlank(): void {
  openNew({ doc: newDocument(), attachments: new Map() });
}

export function OpenDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [doomed, setDoomed] = useState<string>();
  const list = useRef<HTMLUListElement>(null);
  /** The place in the list of the document that was deleted last. */
  const [gap, setGap] = useState<{ at: number }>();
  useLayoutEffect(flush, []);
  // The button that was pressed has gone with its document.
  useLayoutEffect(() => {
    if (!gap) return;
    const choices = list.current?.querySelectorAll<HTMLElement>(".choice");
    (
      choices?.[gap.at] ??
      choices?.[gap.at - 1] ??
      list.current?.parentElement?.querySelector("button")
    )?.focus();
  }, [gap]);

  const failed = unsaved.value.filter(({ hasFailed }) => hasFailed);
  const saved = listSaved();
  const listed = [...failed, ...saved.filter(({ id }) => !failed.some((draft) => draft.id === id))];
  const unreadable = storedTexts().size - saved.length;

  const closing = (action: () => unknown) => (): void => {
    action();
    if (tab.peek() === "Lessons") tab.value = "Workbench";
    onClose();
  };
  const erase = (id: string, at: number): Promise<void> =>
    attempt("The document could not be deleted.", async () => {
      discard(unsaved.peek().find((draft) => draft.id === id));
      if (storedTexts().has(id)) remove(id);
      if (id === openId()) openBlank();
      setDoomed(undefined);
      setGap({ at });
      await sweepAttachments();
      // There may be room now for what could not be saved.
      saveAll();
    });

  return (
    <Dialog title="Open" onClose={onClose}>
      <div class="actions">
        <button type="button" class="primary" onClick={() => picker.current?.click()}>
          <Icon name="open" /> Choose a file
        </button>
        <button type="button" onClick={closing(openBlank)}>
          <Icon name="add" /> New document
        </button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={closing(() => openFiles(picker.current?.files ?? []))}
        />
      </div>
      <p class="muted">
        {tab.value === "Notebook"
          ? "A notebook opens. Any other file is kept with this one, for its cells to read by name. You can also drop files on the page."
          : "CSV, TSV, JSON, .npy, .npz and images become steps. Python files and notebooks open in the Notebook. You can also drop or paste them on the page."}
      </p>
      <h3>Saved in this browser</h3>
      {unreadable > 0 && (
        <p class="muted">
          Kept but not listed: {counted(unreadable, "document")} that this version of Tensorpad cannot read.
          Reload the page to update it.
        </p>
      )}
      {listed.length + unreadable === 0 && (
        <p class="muted">Nothing yet. A document is saved from its first change.</p>
      )}
      <ul class="choices" ref={list}>
        {listed.map((item, at) => (
          <Choice
            key={item.id}
            title={item.doc.title || "Untitled"}
            detail={detailOf(item, at < failed.length)}
            onClick={closing(() => openKept(item.id))}
          >
            {doomed === item.id && (
              <button type="button" onClick={() => erase(item.id, at)}>
                Delete for good
              </button>
            )}
            <IconButton
              icon={doomed === item.id ? "undo" : "close"}
              label={`${doomed === item.id ? "Keep" : "Delete"} ${item.doc.title || "Untitled"}`}
              onClick={() => setDoomed(doomed === item.id ? undefined : item.id)}
            />
          </Choice>
        ))}
      </ul>
      {saved.length > 0 && <StorageWarning />}
    </Dialog>
  );
}
