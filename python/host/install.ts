import type { PyodideAPI } from "pyodide";
import type { Core } from "../../js/wire/index.js";
import { createBridge } from "./bridge.js";

export interface Installation {
  core: Core;
  onTrap(error: unknown): void;
  /** The archive that set-up makes of NumPy's wheel. */
  numpy: Uint8Array;
  /** The text of each file of python/, by its path there. */
  modules: Record<string, string>;
}

/** Gives a fresh Python NumPy, our modules and the core. The notebook and the conformance runner share it. */
export function install(pyodide: PyodideAPI, { core, onTrap, numpy, modules }: Installation): void {
  const sitePackages: string = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(numpy, "zip", { extractDir: sitePackages });
  for (const [path, text] of Object.entries(modules)) {
    const file = `${sitePackages}/${path}`;
    pyodide.FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    pyodide.FS.writeFile(file, text);
  }
  pyodide.registerJsModule("_tensorpad_bridge", createBridge(core, onTrap));
}
