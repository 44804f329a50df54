import { readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import { filesIn } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";

/**
 * The text of each file that Python imports or reads, by its path in python/. A folder within standins/
 * belongs to the bundle of its name, and is given only when it is asked for.
 */
export function pythonModules(folder = "") {
  const pathOf = (file) => relative(inRoot("python"), file).replaceAll(sep, "/");
  const paths = filesIn(`python/${folder}`)
    .map(pathOf)
    .filter((path) => /\.(py|txt)$/.test(path) && (folder || !/^standins\/.+\//.test(path)));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(inRoot("python", path), "utf8")]));
}
