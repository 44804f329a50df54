// Makes the files of each bundle in the manifest, in build/python/bundles/.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { remove, write } from "../lib/files.js";
import { cache, inRoot } from "../lib/paths.js";
import { say } from "../lib/run.js";
import { fetchTarball, fetchWheels } from "./fetch.js";
import { BUNDLES } from "./manifest.js";
import { pythonModules } from "./modules.js";

const PACK = "tools/python/pack.py";
const FOLDER = "build/python/bundles";
const NOTHING = /(?!)/;

/** What decides the content of a bundle's archive. Undefined for a bundle that fetches nothing. */
function recipeOf(name) {
  const { wheels = [], npm = [], omitted = NOTHING, compiled = /./ } = BUNDLES[name];
  if (wheels.length + npm.length === 0) return undefined;
  return { name, wheels, npm, omitted: omitted.source, compiled: compiled.source };
}

function cacheOf(recipe) {
  const hash = createHash("sha256").update(JSON.stringify(recipe));
  for (const path of [PACK, "node_modules/pyodide/package.json"]) hash.update(readFileSync(inRoot(path)));
  return join(cache, "bundles", `${recipe.name}-${hash.digest("hex").slice(0, 16)}`);
}

const allRecipes = () => Object.keys(BUNDLES).flatMap((name) => recipeOf(name) ?? []);

/** Fetches and packs each bundle that the cache lacks. */
export async function fetchBundles() {
  const lacking = allRecipes().filter((recipe) => !existsSync(join(cacheOf(recipe), "bundle.zip")));
  if (lacking.length === 0) return;
  say(`fetching ${lacking.map(({ name }) => BUNDLES[name].title).join(", ")} for the notebook`);
  const { loadPyodide } = await import("pyodide");
  const pyodide = await loadPyodide();
  pyodide.runPython(readFileSync(inRoot(PACK), "utf8"));
  for (const recipe of lacking) pack(pyodide, recipe, cacheOf(recipe));
}

function pack(pyodide, recipe, folder) {
  mkdirSync(folder, { recursive: true });
  const scratch = mkdtempSync(join(folder, "partial-"));
  const handOver = (path) => {
    pyodide.FS.writeFile(basename(path), readFileSync(path));
    return basename(path);
  };
  const wheels = fetchWheels(recipe.wheels, scratch).map(handOver);
  const npm = recipe.npm.map((each) => ({ ...each, tarball: handOver(fetchTarball(each, scratch)) }));
  write(join(folder, "licences.md"), pyodide.globals.get("pack")(JSON.stringify({ ...recipe, wheels, npm })));
  write(join(scratch, "bundle.zip"), pyodide.FS.readFile("bundle.zip"));
  renameSync(join(scratch, "bundle.zip"), join(folder, "bundle.zip"));
  remove(scratch);
}

/** The licences of what the bundles hold, as Markdown. */
export function bundleLicences() {
  const fetched = allRecipes().map((recipe) => readFileSync(join(cacheOf(recipe), "licences.md"), "utf8"));
  const credits = Object.values(BUNDLES).map(({ title, credit }) => credit && `## ${title}\n\n${credit}\n\n`);
  return [...fetched, ...credits].join("");
}

/** A bundle's files by name. python/host/bundles.ts says what becomes of each. */
function partsOf(name) {
  const recipe = recipeOf(name);
  const modules = pythonModules(`standins/${name}/`);
  const files = Object.entries(BUNDLES[name].files ?? {});
  return Object.fromEntries([
    ...(recipe ? [["archive.zip", readFileSync(join(cacheOf(recipe), "bundle.zip"))]] : []),
    ...(Object.keys(modules).length > 0 ? [["modules.json", Buffer.from(JSON.stringify(modules))]] : []),
    ...files.map(([file, path]) => [file, readFileSync(inRoot(path))]),
  ]);
}

/** The service worker knows a bundle's files by this prefix. */
export const pathOfPart = (bundle, part) => `${FOLDER}/bundle-${bundle}-${part}`;

/** Writes every bundle's files, and the catalog that tells the page and Python of them. */
export async function writeBundles(profile) {
  await fetchBundles();
  const catalog = {};
  for (const [name, bundle] of Object.entries(BUNDLES)) {
    await bundle.build?.(profile);
    const parts = Object.entries(partsOf(name));
    for (const [part, content] of parts) replace(pathOfPart(name, part), content);
    const {
      title,
      imports = [],
      words = [],
      needs = [],
      standIns = {},
      wrappers = {},
      environment = {},
    } = bundle;
    const sizes = Object.fromEntries(parts.map(([part, content]) => [part, content.length]));
    catalog[name] = { title, imports, words, needs, standIns, wrappers, environment, sizes };
  }
  replace(`${FOLDER}.json`, Buffer.from(JSON.stringify(catalog)));
}

/** Tests that run side by side each build, so a file that one may be reading is not written again. */
function replace(path, content) {
  if (!existsSync(inRoot(path)) || !readFileSync(inRoot(path)).equals(content)) write(path, content);
}
