import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { grouped } from "../../common/words";
import { doc, opening } from "../../document/store";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/notices";
import { useAnswer } from "../../ui/useAnswer";
import { embedded } from "../../ui/view";
import { removal } from "../folder/actions";
import { addFiles } from "../folder/adding";
import { filesAreShown, hasUnlisted, keptBytes, loose, removedByCells } from "../folder/contents";
import { entriesOf, filesAmong } from "../folder/listing";
import { MOST_LISTED } from "../python/folderProtocol";
import { status } from "../session";
import { FileRows } from "./FileRows";
import { Panel } from "./Panel";

const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
picker.addEventListener("change", () => {
  const chosen = [...(picker.files ?? [])];
  picker.value = "";
  if (chosen.length > 0) void attempt("Nothing was added.", () => addFiles(chosen));
});

function Removal(): JSX.Element | null {
  const latest = removal.value;
  const button = useRef<HTMLButtonElement>(null);
  // The button that was pressed has gone with its row.
  useLayoutEffect(() => button.current?.focus(), [latest]);
  if (!latest) return null;
  return (
    <div class="banner">
      <p>{latest.path} was removed.</p>
      <button ref={button} type="button" onClick={latest.undo}>
        Put back
      </button>
    </div>
  );
}

export function Files(): JSX.Element {
  const { folder } = doc.value;
  const loaded = useAnswer(async () => ({ folder, bytes: await keptBytes(folder) }), [folder]);
  const entries = useMemo(
    () => (loaded ? entriesOf(loaded.folder, loaded.bytes, loose.value, removedByCells.value) : []),
    [loaded, loose.value, removedByCells.value],
  );
  const files = filesAmong(entries);
  const missing = files.filter(({ state }) => state === "missing").length;
  useEffect(() => {
    if (missing > 0) filesAreShown.value = true;
  }, [missing]);
  // A cell may write another file of that name.
  useEffect(() => {
    removal.value = undefined;
  }, [opening.value, status.value.phase === "running"]);

  return (
    <Panel title="Files" summary={files.length > 0 ? grouped(files.length) : ""} isOpen={filesAreShown}>
      {entries.length > 0 && <FileRows folder="" entries={entries} />}
      {hasUnlisted.value && (
        <p class="muted">
          Python has more than {grouped(MOST_LISTED)} files and folders. The others are not listed, and last
          until it restarts.
        </p>
      )}
      <Removal />
      <div class="actions">
        <button type="button" onClick={() => picker.click()}>
          <Icon name="add" /> Add files
        </button>
        <p class="muted">
          {embedded
            ? "Cells read them by name. They last until this page closes."
            : files.some(({ state }) => state === "written" || state === "changed")
              ? "What cells write lasts until this page closes. Keep saves it with the document."
              : "Or drop them on the page. Cells read them by name, and they are kept with the document."}
        </p>
      </div>
    </Panel>
  );
}
