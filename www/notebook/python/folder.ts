// The worker's side of Python's working folder. A folder's path ends with `/`.
import type { PyodideAPI } from "pyodide";
import type { Bytes } from "../../document/folder";
import { isFolder, isPath } from "../../document/paths";
import { type FolderRequests, MOST_LISTED } from "./folderProtocol";

/** Where libraries keep their settings and caches. */
const UNLISTED_FOLDER = /^(\.|__pycache__$)/;

interface Stamp {
  size: number;
  /** Differs once the file has been written to. */
  version: string;
}

export function createFolder({ FS }: PyodideAPI): FolderRequests {
  const home = `${FS.cwd()}/`;
  /** As the page knows them. */
  let known = new Map<string, Stamp>();
  /** The folders that exist only to hold the page's files. */
  const implied = new Set<string>();

  const exists = (path: string): boolean => FS.analyzePath(home + path, true).exists;
  const namesIn = (folder: string): string[] =>
    FS.readdir(home + folder).filter((name: string) => name !== "." && name !== "..");
  const foldersAbove = (path: string): string[] =>
    [...path.matchAll(/\/(?!$)/g)].map(({ index }) => path.slice(0, index + 1));

  function stampOf(path: string): Stamp {
    if (isFolder(path)) return { size: 0, version: "" };
    const { ino, size, mtime } = FS.stat(home + path);
    return { size, version: `${ino} ${size} ${Number(mtime)}` };
  }

  function* walk(folder: string): Generator<string> {
    for (const name of namesIn(folder).filter(isPath)) {
      const path = folder + name;
      const { mode } = FS.lstat(home + path);
      if (FS.isFile(mode)) yield path;
      else if (FS.isDir(mode) && (!UNLISTED_FOLDER.test(name) || known.has(`${path}/`))) {
        yield `${path}/`;
        yield* walk(`${path}/`);
      }
    }
  }

  function erase(given: string): void {
    const path = given.replace(/\/$/, "");
    known.delete(path);
    known.delete(`${path}/`);
    if (!exists(path)) return;
    if (FS.isDir(FS.lstat(home + path).mode)) {
      for (const name of namesIn(path)) erase(`${path}/${name}`);
      FS.rmdir(home + path);
    } else FS.unlink(home + path);
  }

  function makeFolder(path: string): boolean {
    const bare = path.slice(0, -1);
    if (exists(bare) && FS.isDir(FS.lstat(home + bare).mode)) return false;
    erase(path);
    FS.mkdir(home + bare);
    known.set(path, stampOf(path));
    return true;
  }

  function put(path: string, bytes: Bytes): void {
    for (const folder of foldersAbove(path)) if (makeFolder(folder)) implied.add(folder);
    if (isFolder(path)) {
      makeFolder(path);
      implied.delete(path);
      return;
    }
    erase(path);
    FS.writeFile(home + path, bytes, { canOwn: true } as object);
    known.set(path, stampOf(path));
  }

  function remove(path: string): void {
    erase(path);
    for (const folder of foldersAbove(path).reverse())
      if (implied.has(folder) && exists(folder) && namesIn(folder).length === 0) erase(folder);
  }

  /** A cell may have taken a permission away, or removed the working folder itself. */
  function freely<Result>(work: () => Result): Result {
    const system = FS as unknown as { ignorePermissions: boolean };
    system.ignorePermissions = true;
    try {
      FS.mkdirTree(home);
      return work();
    } finally {
      system.ignorePermissions = false;
    }
  }

  function changes(): ReturnType<FolderRequests["folderChanges"]> {
    const before = known;
    const now = new Map<string, Stamp>();
    let room = MOST_LISTED - before.size;
    for (const path of walk("")) if (before.has(path) || room-- > 0) now.set(path, stampOf(path));
    known = now;
    const changed = [...now].filter(([path, { version }]) => before.get(path)?.version !== version);
    return {
      written: changed.map(([path, { size }]) => ({ path, size })),
      removed: [...before.keys()].filter((path) => !now.has(path)),
      hasUnlisted: room < 0,
    };
  }

  return {
    changeFolder: (removed, added) =>
      freely(() => {
        for (const path of removed) remove(path);
        for (const { name, bytes } of added) put(name, bytes);
        return null;
      }),
    folderChanges: () => freely(changes),
    readFiles: (paths) => freely(() => paths.map((path) => FS.readFile(home + path) as Bytes)),
  };
}
