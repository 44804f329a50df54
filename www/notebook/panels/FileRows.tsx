import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { byteSize, counted, grouped } from "../../common/words";
import { sum } from "../../document/folder";
import { baseName, isFolder } from "../../document/paths";
import { Icon, IconButton } from "../../ui/Icon";
import { attempt } from "../../ui/notices";
import { embedded } from "../../ui/view";
import { keep, remove, save } from "../folder/actions";
import { childrenOf, type Entry, filesAmong, type State } from "../folder/listing";
import { restore } from "../folder/mirror";

const ROWS_AT_ONCE = 100;

const STATES: Record<State, string> = {
  kept: "",
  missing: "did not come with the document: add it again",
  changed: "changed by a cell",
  removed: "removed by a cell",
  written: "written by a cell",
  unkept: "not kept",
};

const isLoose = ({ state }: Entry): boolean => ["written", "changed", "unkept"].includes(state);

function detailOf(path: string, files: Entry[]): string {
  const states = new Set(files.map(({ state }) => state));
  return [
    isFolder(path) && counted(files.length, "file"),
    files.some(({ state }) => state !== "missing") && byteSize(sum(files.map(({ size }) => size))),
    ...[...states].map((state) => STATES[state]),
    files.some((file) => isLoose(file) && !file.bytes) && "too large to outlast a restart",
  ]
    .filter(Boolean)
    .join(" · ");
}

function Row({ path, entries }: { path: string; entries: Entry[] }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const files = filesAmong(entries);
  const altered = files.filter(({ state }) => state === "changed" || state === "removed");
  const isMissing = entries.every(({ state }) => state === "missing");
  return (
    <li>
      <div class={isMissing ? "file-row missing" : "file-row"}>
        <div class="file-name">
          {isFolder(path) ? (
            <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              <Icon name={isOpen ? "down" : "open"} /> <code>{baseName(path)}/</code>
            </button>
          ) : (
            <code>{baseName(path)}</code>
          )}
          <span class="muted">{detailOf(path, files)}</span>
        </div>
        {altered.length > 0 && (
          <IconButton
            icon="undo"
            label={`Restore ${path}`}
            onClick={() => restore(altered.map((it) => it.path))}
          />
        )}
        {!embedded && files.some(isLoose) && (
          <button
            type="button"
            class="quiet"
            aria-label={`Keep ${path}`}
            onClick={() => attempt(`${path} could not be kept.`, () => keep(entries))}
          >
            Keep
          </button>
        )}
        {!isMissing && (
          <IconButton
            icon="save"
            label={`Download ${path}`}
            onClick={() => attempt(`${path} could not be downloaded.`, () => save(path, entries))}
          />
        )}
        <IconButton icon="close" label={`Remove ${path}`} onClick={() => remove(path)} />
      </div>
      {isOpen && <FileRows folder={path} entries={entries} />}
    </li>
  );
}

export function FileRows({ folder, entries }: { folder: string; entries: Entry[] }): JSX.Element {
  const [most, setMost] = useState(ROWS_AT_ONCE);
  const children = childrenOf(folder, entries);
  return (
    <ul class="file-rows">
      {children.slice(0, most).map(([path, covered]) => (
        <Row key={path} path={path} entries={covered} />
      ))}
      {children.length > most && (
        <li>
          <button type="button" class="link" onClick={() => setMost(most + ROWS_AT_ONCE)}>
            Show more of the other {grouped(children.length - most)}
          </button>
        </li>
      )}
    </ul>
  );
}
