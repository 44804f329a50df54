// Fetches Python from our own site. The browser's cache and the offline cache keep it, so a restart is quick.
import { downloadFailure } from "../../common/problems";
import type { FileName, Files } from "./protocol";
import workerUrl from "./worker?worker&url";

const URLS: Record<FileName | "worker", URL | string> = {
  worker: workerUrl,
  packages: new URL("../../../node_modules/pyodide/pyodide-lock.json", import.meta.url),
  wasm: new URL("../../../node_modules/pyodide/pyodide.asm.wasm", import.meta.url),
  stdlib: new URL("../../../build/python/python_stdlib.zip", import.meta.url),
  numpy: new URL("../../../build/python/numpy.zip", import.meta.url),
  modules: new URL("../../../build/python/python_modules.zip", import.meta.url),
  core: new URL("../../../build/wasm/tensorpad_bg.wasm", import.meta.url),
};

/** Differs for each release of the interpreter, since a file has its content's hash in its name. */
export const RELEASE = [URLS.worker, URLS.wasm, URLS.stdlib].join(" ");

/** Only the progress bar depends on it. A compressed response does not say how long its content is. */
const EXPECTED_BYTES = 19e6;

export type Download = Files & { worker: Uint8Array };

export async function bytesOf(
  url: URL | string,
  onBytes: (count: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const name = String(url).replace(/.*\//, "");
  try {
    const response = await fetch(url);
    if (response.status === 404) throw new Error("the site may have been updated, so reload the page");
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        onBytes(chunk.length);
        next.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  } catch (error) {
    throw downloadFailure(name, error);
  }
}

export async function download(onProgress: (fraction: number) => void): Promise<Download> {
  let received = 0;
  const count = (bytes: number): void => {
    received += bytes;
    onProgress(Math.min(1, received / EXPECTED_BYTES));
  };
  const entries = Object.entries(URLS).map(async ([name, url]) => [name, await bytesOf(url, count)]);
  return Object.fromEntries(await Promise.all(entries));
}
