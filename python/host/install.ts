import { unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";
import type { Core } from "../../js/wire/index.js";
import { createBridge } from "./bridge.js";
import { type BundleSource, createBundles } from "./bundles.js";
import { sitePackagesOf, writeFiles } from "./files.js";

export interface Installation {
  core: Core;
  onTrap(error: unknown): void;
  /** The archive that set-up makes of NumPy's wheel. */
  numpy: Uint8Array;
  /** Each file of python/, by its path there. */
  modules: Record<string, string | Uint8Array>;
  bundles: BundleSource;
}

/** Gives a fresh Python NumPy, our modules and the core. The notebook and the conformance runner share it. */
export function install(pyodide: PyodideAPI, { core, onTrap, numpy, modules, bundles }: Installation): void {
  const sitePackages = sitePackagesOf(pyodide);
  writeFiles(pyodide, sitePackages, unzipSync(numpy));
  writeFiles(pyodide, sitePackages, modules);
  pyodide.registerJsModule("_tensorpad_bundles", createBundles(pyodide, bundles));
  pyodide.registerJsModule("_tensorpad_bridge", createBridge(core, onTrap));
}
