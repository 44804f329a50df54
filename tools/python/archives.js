// Fetches a bundle's wheels and npm files, and packs them as one archive in the cache.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { remove, write } from "../lib/files.js";
import { cache, inRoot } from "../lib/paths.js";
import { Failure, say } from "../lib/run.js";
import { fetchTarball, fetchWheels } from "./fetch.js";

const SCRIPTS = ["python/bundles/wheel_file.py", "tools/python/pack.py"];
const NOTHING = /(?!)/;

/** What decides the content of a bundle's archive. Undefined for a bundle that has none. */
function recipeOf(name, { wheels = [], npm = [], ownWheels = [], omitted = NOTHING, compiled = /./ }) {
  if (wheels.length + npm.length + ownWheels.length === 0) return undefined;
  return { name, wheels, npm, ownWheels, omitted: omitted.source, compiled: compiled.source };
}

function folderOf(recipe) {
  const hash = createHash("sha256").update(JSON.stringify(recipe));
  for (const path of [...SCRIPTS, "node_modules/pyodide/package.json", ...recipe.ownWheels])
    hash.update(readFileSync(inRoot(path)));
  return join(cache, "bundles", `${recipe.name}-${hash.digest("hex").slice(0, 16)}`);
}

/** By bundle: the `path` of its archive, and what pack.py says of it. Packs those that the cache lacks. */
export async function archivesOf(bundles) {
  const recipes = Object.entries(bundles).flatMap(([name, bundle]) => recipeOf(name, bundle) ?? []);
  const lacking = recipes.filter((recipe) => !existsSync(join(folderOf(recipe), "bundle.zip")));
  if (lacking.length > 0) {
    say(`fetching and packing for the notebook: ${lacking.map(({ name }) => name).join(", ")}`);
    const { loadPyodide } = await import("pyodide");
    const pyodide = await loadPyodide();
    const [wheelFile, packer] = SCRIPTS.map((path) => readFileSync(inRoot(path), "utf8"));
    pyodide.FS.writeFile("wheel_file.py", wheelFile);
    pyodide.runPython(packer);
    for (const recipe of lacking) pack(pyodide, recipe, folderOf(recipe));
  }
  return Object.fromEntries(recipes.map((recipe) => [recipe.name, archiveIn(folderOf(recipe))]));
}

function archiveIn(folder) {
  const contents = JSON.parse(readFileSync(join(folder, "contents.json"), "utf8"));
  return { ...contents, path: join(folder, "bundle.zip") };
}

function pack(pyodide, recipe, folder) {
  mkdirSync(folder, { recursive: true });
  const scratch = mkdtempSync(join(folder, "partial-"));
  const handOver = (path) => {
    pyodide.FS.writeFile(basename(path), readFileSync(path));
    return basename(path);
  };
  try {
    const wheels = [...fetchWheels(recipe.wheels, scratch), ...recipe.ownWheels].map(handOver);
    const npm = recipe.npm.map((each) => ({ ...each, tarball: handOver(fetchTarball(each, scratch)) }));
    const contents = pyodide.globals.get("pack")(JSON.stringify({ ...recipe, wheels, npm }));
    const { refusal } = JSON.parse(contents);
    if (refusal) throw new Failure(refusal);
    write(join(folder, "contents.json"), contents);
    write(join(scratch, "bundle.zip"), pyodide.FS.readFile("bundle.zip"));
    renameSync(join(scratch, "bundle.zip"), join(folder, "bundle.zip"));
  } finally {
    remove(scratch);
  }
}
