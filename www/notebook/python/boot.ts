// Starts Pyodide from bytes. The worker can download nothing, so the page has fetched every file.
// Pyodide's scripts are part of this bundle, since over HTTPS a `data:` worker may not import a `blob:`.
import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI } from "pyodide";
// @ts-expect-error Pyodide declares no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { BundleSource } from "../../../python/host/bundles";
import { install, instantiate } from "../../../python/host/index";
import { CATALOG } from "./catalog";
import type { Files } from "./protocol";

/** Pyodide asks for its files under this address, which is never contacted. */
const HOME = "https://pyodide.invalid/";

export async function boot(
  files: Files,
  read: BundleSource["read"],
  onTrap: (error: unknown) => void,
): Promise<PyodideAPI> {
  const served = new Map([
    [
      `${HOME}pyodide.asm.wasm`,
      new Response(files.wasm, { headers: { "Content-Type": "application/wasm" } }),
    ],
    [`${HOME}python_stdlib.zip`, new Response(files.stdlib)],
  ]);
  const browsersFetch = self.fetch;
  self.fetch = async (address) => served.get(String(address)) ?? Response.error();
  const pyodide = await loadPyodide({
    indexURL: HOME,
    createPyodideModule,
    // What a cell prints before it hangs must get out, even half a line.
    env: { PYTHONUNBUFFERED: "1" },
    lockFileContents: new TextDecoder().decode(files.packages),
  });
  self.fetch = browsersFetch;
  install(pyodide, {
    core: await instantiate(files.core),
    numpy: files.numpy,
    modules: unzipSync(files.modules),
    bundles: { catalog: CATALOG, read },
    onTrap,
  });
  return pyodide;
}
