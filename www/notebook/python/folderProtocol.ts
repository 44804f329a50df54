// What the page asks about Python's working folder.
import * as v from "valibot";
import type { Bytes, NamedBytes } from "../../document/folder";
import { isPath } from "../../document/paths";
import { bytes } from "./typedArrays";

/** Files and folders together. */
export const MOST_LISTED = 10_000;

const path = v.pipe(
  v.string(),
  v.check((text) => isPath(text.replace(/\/$/, ""))),
);
const size = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const changes = v.object({
  written: v.array(v.object({ path, size })),
  removed: v.array(path),
  hasUnlisted: v.boolean(),
});

export interface FolderRequests {
  changeFolder(removed: string[], added: NamedBytes[]): null;
  /** What cells have done since it was last asked. */
  folderChanges(): v.InferOutput<typeof changes>;
  readFiles(paths: string[]): Bytes[];
}

export const FOLDER_ANSWERS = {
  changeFolder: v.null(),
  folderChanges: changes,
  readFiles: v.array(bytes),
};
