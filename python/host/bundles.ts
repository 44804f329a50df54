// Installs a bundle when Python first asks for it. docs/python-packages.md describes bundles.
import { unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";
import { isModuleName, provideNow } from "../../js/wire/modules.js";
import { sitePackagesOf, writeFiles } from "./files.js";

export interface Bundle {
  title: string;
  imports: string[];
  words: string[];
  needs: string[];
  /** The bytes in each of its parts. */
  sizes: Record<string, number>;
}

export type Parts = Record<string, Uint8Array>;

export interface BundleSource {
  catalog: Record<string, Bundle>;
  /** Undefined for a bundle that has not arrived. It is `wanted` itself, or one that `wanted` needs. */
  read(bundle: string, wanted: string): Parts | undefined;
}

/** The bundles with all that they need. Two wheels may need each other. */
export function withNeeds(names: string[], catalog: BundleSource["catalog"]): string[] {
  const all = new Set(names);
  for (const name of all) for (const need of catalog[name].needs) all.add(need);
  return [...all];
}

/** The module that _tensorpad_bundles.pyi describes. */
export function createBundles(pyodide: PyodideAPI, { catalog, read }: BundleSource): object {
  const installed = new Set<string>();

  function unpack(bundle: string, parts: Parts): void {
    const { "archive.zip": archive, "modules.json": modules, "module.wasm": wasm, ...files } = parts;
    if (isModuleName(bundle)) provideNow(bundle, wasm as Uint8Array<ArrayBuffer>);
    const sitePackages = sitePackagesOf(pyodide);
    if (archive) writeFiles(pyodide, sitePackages, unzipSync(archive));
    if (modules) writeFiles(pyodide, sitePackages, JSON.parse(new TextDecoder().decode(modules)));
    writeFiles(pyodide, `${sitePackages}/bundles/${bundle}`, files);
    installed.add(bundle);
  }

  return {
    catalog: JSON.stringify(catalog),
    is_installed: (bundle: string): boolean => installed.has(bundle),
    install(bundle: string): boolean {
      // The bundle itself comes last, so that it counts as installed only once its needs are.
      for (const name of withNeeds([bundle], catalog).reverse()) {
        if (installed.has(name)) continue;
        const parts = read(name, bundle);
        if (!parts) return false;
        unpack(name, parts);
      }
      return true;
    },
  };
}
