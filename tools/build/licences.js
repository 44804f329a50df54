// Writes site/licences.txt: the licence of everything of others' that the site holds.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { write } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { Failure, output } from "../lib/run.js";
import { WASM_TARGET } from "../lib/setup.js";
import { fetchBundles } from "../python/bundles.js";

const LICENCE_FILE = /^(licen[cs]e|copying|notice|unlicense)/i;
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const RULE = "=".repeat(80);

const read = (path) => readFileSync(inRoot(path), "utf8");

/** A Vite plugin that adds the folder of each npm package in its output to a set. */
export const packageCollector = (folders) => ({
  name: "package-collector",
  generateBundle(_, bundle) {
    const sources = Object.values(bundle).flatMap((file) => file.moduleIds ?? file.originalFileNames);
    for (const source of sources) {
      const folder = source.replace("\0", "").replaceAll("\\", "/").match(PACKAGE_FOLDER)?.[0];
      if (folder) folders.add(inRoot(folder));
    }
  },
});

/** A package without a licence file is listed with the licence that it declares, and its source. */
function licencesIn(folder, { name, version, license, repository }) {
  const files = readdirSync(folder, { withFileTypes: true }).filter((it) => it.isFile());
  const texts = files.filter((it) => LICENCE_FILE.test(it.name)).map((it) => read(join(folder, it.name)));
  const declared = `Licensed under ${license}. Its source is at ${repository?.url ?? repository}.`;
  return (texts.length > 0 ? texts : [declared]).map((text) => ({ name: `${name} ${version}`, text }));
}

function crateLicences() {
  const scope = ["--locked", "--all-features"];
  const linked = ["--workspace", "--target", WASM_TARGET, "--edges", "normal,no-proc-macro"];
  const tree = output("cargo", ["tree", ...scope, ...linked, "--prefix", "none"]);
  const metadata = output("cargo", [
    "metadata",
    ...scope,
    "--filter-platform",
    WASM_TARGET,
    "--format-version",
    "1",
  ]);
  if (!tree || !metadata) throw new Failure("Cargo could not list the crates, whose licences the site needs");
  const used = new Set(tree.match(/^\S+ \S+/gm));
  return JSON.parse(metadata)
    .packages.filter(({ name, version, source }) => source && used.has(`${name} v${version}`))
    .flatMap((crate) => licencesIn(dirname(crate.manifest_path), crate));
}

export async function writeLicences(npmFolders) {
  const licences = [
    { name: "Tensorpad", text: read("LICENSE") },
    { name: "Pyodide and Python", text: read("tools/python/runtime-licences.txt") },
    { name: "NumPy", text: read("build/python/numpy-licences.txt") },
    ...(await fetchBundles()).flatMap(({ title, credit, archive }) => [
      ...(archive?.licences ?? []),
      ...(credit ? [{ name: title, text: credit }] : []),
    ]),
    ...[...npmFolders].sort().flatMap((it) => licencesIn(it, JSON.parse(read(join(it, "package.json"))))),
    ...crateLicences(),
  ];
  const namesByText = new Map();
  for (const { name, text } of licences)
    namesByText.set(text.trim(), (namesByText.get(text.trim()) ?? new Set()).add(name));
  const sections = [...namesByText].map(([text, names]) => [RULE, ...names, RULE, "", text].join("\n"));
  // The byte order mark tells a browser the encoding where the host does not.
  write("site/licences.txt", `\ufeff${sections.join("\n\n")}\n`);
}
