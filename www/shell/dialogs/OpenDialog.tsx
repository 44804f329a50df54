import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { counted } from "../../common/words";
import { sweepAttachments } from "../../document/attachments";
import { newDocument } from "../../document/format";
import { listSaved, remove, type Saved, storedTexts } from "../../document/storage";
import { flush, forgetFragment, openId, openNew, openSaved } from "../../document/store";
import { Dialog } from "../../ui/Dialog";
import { Icon, IconButton } from "../../ui/Icon";
import { attempt } from "../../ui/notices";
import { tab } from "../../ui/view";
import { openFiles } from "../DropZone";
import { Choice } from "./Choice";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function detailOf({ id, doc, savedAt }: Saved): string {
  const parts = [
    counted(doc.steps.length, "step"),
    doc.cells.length > 0 && counted(doc.cells.length, "cell"),
    WHEN.format(savedAt),
  ];
  return [...parts, id === openId() && "open now"].filter(Boolean).join(" · ");
}

function openBlank(): void {
  openNew({ doc: newDocument(), attachments: new Map() });
  forgetFragment();
}

export function OpenDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [doomed, setDoomed] = useState<string>();
  flush();
  const saved = listSaved();
  const unreadable = storedTexts().size - saved.length;

  const closing = (action: () => unknown) => (): void => {
    action();
    if (tab.peek() === "Lessons") tab.value = "Workbench";
    onClose();
  };
  const erase = (id: string): Promise<void> =>
    attempt("The document could not be deleted.", async () => {
      remove(id);
      if (id === openId()) openBlank();
      setDoomed(undefined);
      await sweepAttachments();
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
        CSV, TSV, JSON, .npy and images become a step. Python files and notebooks open in the Notebook. You
        can also drop or paste them on the page.
      </p>
      <h3>Saved in this browser</h3>
      {unreadable > 0 && (
        <p class="muted">
          Kept but not listed: {counted(unreadable, "document")} that this version of Tensorpad cannot read.
          Reload the page to update it.
        </p>
      )}
      {saved.length + unreadable === 0 && (
        <p class="muted">Nothing yet. A document is saved from its first change.</p>
      )}
      <ul class="choices">
        {saved.map((item) => (
          <Choice
            key={item.id}
            title={item.doc.title || "Untitled"}
            detail={detailOf(item)}
            onClick={closing(() => openSaved(item))}
          >
            {doomed === item.id && (
              <button type="button" onClick={() => erase(item.id)}>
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
    </Dialog>
  );
}
