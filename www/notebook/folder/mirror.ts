// Keeps Python's working folder and the page's idea of it alike. Files go in only when a cell is about to run,
// so that a module which came with a link is never imported unasked.
import { batch } from "@preact/signals";
import { sum } from "../../document/folder";
import { isFolder } from "../../document/paths";
import { doc } from "../../document/store";
import { namesOf } from "../../files/values";
import { notify } from "../../ui/notices";
import type { Connection } from "../python/connection";
import {
  changeLoose,
  hasUnlisted,
  keptBytes,
  type Loose,
  loose,
  removedByCells,
  withCopies,
} from "./contents";

/** The page copies so much of what cells write, to give it back after a restart. */
export const MOST_COPIED_BYTES = 256_000_000;

const NO_BYTES = new Uint8Array();

/** What the running Python was given for each path: a key of the document's data, or a loose file. */
let placed = new Map<string, string | Loose>();

/** A new Python starts with an empty folder. */
export function leaveFolder(): void {
  const lost = [...loose.peek()].flatMap(([path, { bytes }]) => (bytes ? [] : path));
  if (lost.length > 0) notify(`Too large to outlast Python, and gone with it: ${namesOf(lost)}.`, "problem");
  placed = new Map();
  batch(() => {
    loose.value = withCopies(loose.peek());
    removedByCells.value = new Set();
    hasUnlisted.value = false;
  });
}

/** Undoes what cells have done to these files of the document. */
export function restore(paths: string[]): void {
  for (const path of paths) if (removedByCells.peek().has(path)) placed.delete(path);
  batch(() => {
    changeLoose((files) => {
      for (const path of paths) files.delete(path);
    });
    removedByCells.value = new Set([...removedByCells.peek()].filter((path) => !paths.includes(path)));
  });
}

async function bring(python: Connection, has: typeof placed): Promise<void> {
  const { folder } = doc.peek();
  const wanted = new Map<string, string | Loose>([
    ...folder.map(({ name, key }) => [name, key] as const),
    ...loose.peek(),
  ]);
  const kept = await keptBytes(
    folder.filter(({ name, key }) => wanted.get(name) === key && has.get(name) !== key),
  );
  const stale = [...has.keys()].filter((path) => has.get(path) !== wanted.get(path));
  const added = [...wanted].flatMap(([name, source]) => {
    const bytes = typeof source === "string" ? kept.get(name) : source.bytes;
    return bytes && has.get(name) !== source ? { name, bytes } : [];
  });
  // A folder stays while anything is wanted in it.
  const removed = stale.filter(
    (path) => !isFolder(path) || ![...wanted.keys()].some((it) => it.startsWith(path)),
  );
  for (const path of stale) has.delete(path);
  if (removed.length + added.length === 0) return;
  await python.ask("changeFolder", removed, added);
  for (const { name } of added) has.set(name, wanted.get(name) as string | Loose);
  removedByCells.value = new Set([...removedByCells.peek()].filter((path) => !stale.includes(path)));
}

async function collect(python: Connection, has: typeof placed): Promise<void> {
  const changes = await python.ask("folderChanges");
  const { written, removed } = changes;
  hasUnlisted.value = changes.hasUnlisted;
  if (written.length + removed.length === 0) return;

  const touched = new Set([...removed, ...written.map(({ path }) => path)]);
  const staying = [...loose.peek()].filter(([path]) => !touched.has(path));
  let room = MOST_COPIED_BYTES - sum(staying.map(([, { bytes }]) => bytes?.length ?? 0));
  const copied: string[] = [];
  for (const { path, size } of written.toSorted((a, b) => a.size - b.size)) {
    room -= size;
    if (size > 0 && room >= 0) copied.push(path);
  }
  const contents = await python.ask("readFiles", copied);
  const copies = new Map(copied.map((path, at) => [path, contents[at]]));

  const keys = new Map(doc.peek().folder.map(({ name, key }) => [name, key]));
  const gone = new Set(removedByCells.peek());
  changeLoose((files) => {
    for (const path of removed) {
      files.delete(path);
      const key = keys.get(path);
      if (key) {
        has.set(path, key);
        gone.add(path);
      } else has.delete(path);
    }
    for (const { path, size } of written) {
      const file = { size, bytes: size === 0 ? NO_BYTES : copies.get(path) };
      files.set(path, file);
      has.set(path, file);
      gone.delete(path);
    }
  });
  removedByCells.value = gone;
}

/** Runs a cell among the notebook's files, and takes note of what it writes. */
export async function inFolder<Result>(python: Connection, run: () => Promise<Result>): Promise<Result> {
  const has = placed;
  await bring(python, has);
  const result = await run();
  await collect(python, has);
  return result;
}
