// The names of a notebook's files. They reach Python's file system and exported archives, so none may lead outside.

const isPart = (part: string): boolean => !/^\.{0,2}$|[\\\0]/.test(part);

/** Whether it is a relative path with `/` between its parts. */
export const isPath = (path: string): boolean => path.split("/").every(isPart);

/** macOS spells an accented name in another way than a keyboard does. */
export const pathOf = (name: string): string =>
  name.normalize("NFC").split(/[/\\]/).filter(isPart).join("/") || "file";

export const baseName = (path: string): string => path.replace(/\/$/, "").replace(/^.*\//s, "");

/** A folder's path ends with `/`. */
export const isFolder = (path: string): boolean => path.endsWith("/");

export const isWithin = (path: string, outer: string): boolean =>
  path === outer || (isFolder(outer) && path.startsWith(outer));

/** Whether one cannot be there beside the other, as `a` and `a/b` cannot. */
export const clash = (one: string, other: string): boolean =>
  one === other || one.startsWith(`${other}/`) || other.startsWith(`${one}/`);

/** What a desktop leaves in folders and archives. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(__MACOSX|__pycache__|\.ipynb_checkpoints|\.git|\.DS_Store|Thumbs\.db)(\/|$)/.test(path);
