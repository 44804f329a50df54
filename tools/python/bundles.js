// Makes the files of each bundle, in build/python/bundles/.
import { existsSync, readFileSync } from "node:fs";
import { filesIn, remove, write } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { archivesOf } from "./archives.js";
import { pythonModules } from "./modules.js";
import { allBundles } from "./site-wheels.js";

const FOLDER = "build/python/bundles";

/** Every bundle by name, with its `archive` if it has one. */
export async function fetchBundles() {
  const bundles = await allBundles();
  const archives = await archivesOf(bundles);
  return Object.entries(bundles).map(([name, bundle]) => ({ ...bundle, name, archive: archives[name] }));
}

/** A bundle's files by name. python/host/bundles.ts says what becomes of each. */
function partsOf({ name, archive, files = {} }) {
  const modules = pythonModules(`standins/${name}/`);
  return [
    ...(archive ? [["archive.zip", readFileSync(archive.path)]] : []),
    ...(Object.keys(modules).length > 0 ? [["modules.json", Buffer.from(JSON.stringify(modules))]] : []),
    ...Object.entries(files).map(([file, path]) => [file, readFileSync(inRoot(path))]),
  ];
}

/** The service worker knows a bundle's files by this prefix. */
export const pathOfPart = (bundle, part) => `${FOLDER}/bundle-${bundle}-${part}`;

/** Writes every bundle's files, and the catalog that tells the page and Python of them. */
export async function writeBundles() {
  const catalog = {};
  const stale = new Set(filesIn(FOLDER));
  for (const bundle of await fetchBundles()) {
    const { name, title, imports = [], words = [], needs = [] } = bundle;
    const { standIns = {}, wrappers = {}, environment = {} } = bundle;
    const sizes = {};
    for (const [part, content] of partsOf(bundle)) {
      replace(pathOfPart(name, part), content);
      stale.delete(inRoot(pathOfPart(name, part)));
      sizes[part] = content.length;
    }
    catalog[name] = { title, imports, words, needs, standIns, wrappers, environment, sizes };
  }
  for (const path of stale) remove(path);
  replace(`${FOLDER}.json`, Buffer.from(JSON.stringify(catalog)));
}

/** Tests that run side by side each build, so a file that one may be reading is not written again. */
function replace(path, content) {
  if (!existsSync(inRoot(path)) || !readFileSync(inRoot(path)).equals(content)) write(path, content);
}
