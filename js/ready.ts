import { errors, TensorpadError } from "./wire/errors.js";
import { instantiate } from "./wire/instance.js";

let loading: Promise<void> | undefined;

/**
 * Loads the core. Await it once before anything else; later calls cost nothing.
 * @param options.wasm The address or content of `tensorpad.wasm`, where it does not lie beside this module.
 */
export function ready(
  options: { wasm?: string | URL | BufferSource | WebAssembly.Module } = {},
): Promise<void> {
  // Bundlers recognize this very expression, and copy the file.
  const wasm = options.wasm ?? new URL("./tensorpad.wasm", import.meta.url);
  loading ??= load(wasm).catch((cause) => {
    loading = undefined;
    if (cause instanceof TensorpadError) throw cause;
    const from = isAddress(wasm) ? ` from ${wasm}` : "";
    throw new errors.RuntimeError(`Could not load tensorpad.wasm${from}: ${cause.message}`, {
      hint: "Serve the file from there, or give its address: tf.ready({ wasm: address }).",
      cause,
    });
  });
  return loading;
}

const isAddress = (wasm: unknown): wasm is string | URL => typeof wasm === "string" || wasm instanceof URL;

async function load(wasm: string | URL | BufferSource | WebAssembly.Module): Promise<void> {
  await instantiate(isAddress(wasm) ? await open(String(wasm)) : wasm);
}

async function open(address: string): Promise<BufferSource | Response> {
  // Node cannot fetch a file. Unlike an import, this way to its modules does not trouble bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && address.startsWith("file:")) return files.readFile(new URL(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return response;
}
