// Starts Pyodide from bytes. The worker can download nothing, so the page has fetched every file.
import type { PyodideAPI } from "pyodide";
import { install, instantiate } from "../../../python/host/index";
import type { Files } from "./protocol";

/** Pyodide asks for its files under this address, which is never contacted. */
const HOME = "https://pyodide.invalid/";

function importBytes<Module>(bytes: Uint8Array<ArrayBuffer>): Promise<Module> {
  return import(/* @vite-ignore */ URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
}

export async function boot(files: Files, onTrap: (error: unknown) => void): Promise<PyodideAPI> {
  const { loadPyodide } = await importBytes<typeof import("pyodide")>(files.loader);
  const glue = await importBytes<{ default: never }>(files.glue);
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
    createPyodideModule: glue.default,
    lockFileContents: new TextDecoder().decode(files.packages),
  });
  self.fetch = browsersFetch;
  install(pyodide, {
    core: await instantiate(files.core),
    numpy: files.numpy,
    modules: JSON.parse(new TextDecoder().decode(files.modules)),
    onTrap,
  });
  return pyodide;
}
