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

/** The standard modules that every start needs, but for those with a random state or one in JavaScript. */
const IN_SNAPSHOT = `import ast, base64, copy, dataclasses, datetime, glob, gzip, hashlib, hmac, importlib.abc
import inspect, json, logging, numbers, pathlib, pickle, platform, pprint, shutil, textwrap, zipfile`;

function snapshotOf(pyodide: PyodideAPI): Uint8Array {
  pyodide.runPython(IN_SNAPSHOT);
  const snapshot = pyodide.makeMemorySnapshot();
  // For the snapshot's sake, `js` has been a proxy that follows every access.
  pyodide.registerJsModule("js", globalThis);
  pyodide.runPython("__import__('sys').modules.pop('js', None)\nNone");
  return snapshot;
}

/** Also gives a snapshot that it has `made`, if it had none to start from. */
export async function boot(
  files: Files,
  snapshot: Uint8Array | undefined,
  read: BundleSource["read"],
  onTrap: (error: unknown) => void,
): Promise<{ pyodide: PyodideAPI; made: Uint8Array | null }> {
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
    _loadSnapshot: snapshot,
    _makeSnapshot: !snapshot,
    // What a cell prints before it hangs must get out, even half a line.
    env: { PYTHONUNBUFFERED: "1" },
    lockFileContents: new TextDecoder().decode(files.packages),
  });
  self.fetch = browsersFetch;
  const made = snapshot ? null : snapshotOf(pyodide);
  install(pyodide, {
    core: await instantiate(files.core),
    numpy: files.numpy,
    modules: unzipSync(files.modules),
    bundles: { catalog: CATALOG, read },
    onTrap,
  });
  return { pyodide, made };
}
