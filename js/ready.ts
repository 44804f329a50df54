import { adopt } from "./adopt.js";
import { rewordErrors } from "./wire/decode.js";
import { errors, TensorpadError } from "./wire/errors.js";
import { adoptArguments } from "./wire/invoke.js";
import { instantiate } from "./wire/start.js";
import { inJavaScript } from "./wording.js";

let loading: Promise<void> | undefined;

/**
 * Loads the core. Await it once before anything else; later calls cost nothing.
 * @param options.wasm `tensorpad.wasm`, where it does not lie beside this module: its address as a string
 * or URL, its bytes, a Response or a WebAssembly.Module.
 */
export function ready(options?: { wasm?: string | object | undefined }): Promise<void> {
  loading ??= load(options?.wasm).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(wasm?: string | object): Promise<void> {
  let from = "";
  try {
    // Bundlers recognize this very expression, and copy the file.
    // Up to version 7, Vite's dev server moves this module to `.vite/deps` and leaves the file behind.
    wasm ??= new URL("./tensorpad.wasm", import.meta.url).href.replace("/.vite/deps/", "/tensorpad/dist/");
    if (typeof wasm === "string" || wasm instanceof URL) {
      from = ` from ${wasm}`;
      wasm = await open(String(wasm));
    }
    await instantiate(wasm);
  } catch (cause) {
    if (cause instanceof TensorpadError) throw cause;
    throw new errors.RuntimeError(`Could not load tensorpad.wasm${from}: ${(cause as Error).message}`, {
      hint: "Give its address or its bytes: tf.ready({ wasm }).",
      cause,
    });
  }
  rewordErrors(inJavaScript);
  adoptArguments(adopt);
}

function open(address: string): Promise<BufferSource | Response> {
  // Node cannot fetch a file. Unlike an import, this way to its modules does not trouble bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  return files && address.startsWith("file:") ? files.readFile(new URL(address)) : fetch(address);
}
