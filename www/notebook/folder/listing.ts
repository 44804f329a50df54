// The working folder as the Files panel lists it.
import type { Bytes } from "../../document/folder";
import type { Doc } from "../../document/format";
import { isFolder } from "../../document/paths";
import type { Loose } from "./contents";

/** `missing` is a file of the document whose data did not come with it. `changed` and `removed` are a cell's doing. */
export type State = "kept" | "missing" | "changed" | "removed" | "written" | "unkept";

export interface Entry {
  path: string;
  state: State;
  size: number;
  bytes?: Bytes;
}

export function entriesOf(
  folder: Doc["folder"],
  kept: Map<string, Bytes>,
  loose: ReadonlyMap<string, Loose>,
  removed: ReadonlySet<string>,
): Entry[] {
  const entries = new Map<string, Entry>();
  for (const { name: path } of folder) {
    const bytes = kept.get(path);
    const state = !bytes ? "missing" : removed.has(path) ? "removed" : "kept";
    entries.set(path, { path, state, size: bytes?.length ?? 0, bytes });
  }
  for (const [path, { size, bytes, isOpened }] of loose) {
    const state = isOpened ? "unkept" : kept.has(path) ? "changed" : "written";
    entries.set(path, { path, state, size, bytes });
  }
  return [...entries.values()];
}

const BY_NAME = new Intl.Collator("en", { numeric: true });

/** What lies directly in a folder, each with all the entries that it covers. Folders come first. */
export function childrenOf(folder: string, entries: Entry[]): [string, Entry[]][] {
  const children = new Map<string, Entry[]>();
  for (const entry of entries.filter(({ path }) => path !== folder)) {
    const child = entry.path.slice(0, entry.path.indexOf("/", folder.length) + 1 || undefined);
    if (!children.has(child)) children.set(child, []);
    children.get(child)?.push(entry);
  }
  return [...children].sort(([a], [b]) => Number(isFolder(b)) - Number(isFolder(a)) || BY_NAME.compare(a, b));
}

export const filesAmong = (entries: Entry[]): Entry[] => entries.filter(({ path }) => !isFolder(path));
