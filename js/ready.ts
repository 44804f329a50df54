import { adopt } from "./adopt.js";
import { rewordErrors } from "./wire/decode.js";
import { errors, TensorpadError } from "./wire/errors.js";
import { allowRelaxedSimd } from "./wire/instance.js";
import { adoptArguments } from "./wire/invoke.js";
import { isModuleName, provide } from "./wire/modules.js";
import { instantiate } from "./wire/start.js";
import { inJavaScript } from "./wording.js";

/** By the name of the wasm file. */
const loading = new Map<string, Promise<unknown>>();

/**
 * Loads the core. Await it once before anything else; later calls cost nothing.
 * @param options.wasm `tensorpad.wasm`, where it does not lie beside this module: its address as a string
 * or URL, in Node its path, its bytes, a Response or a WebAssembly.Module.
 * @param options.codecs `codecs.wasm`, in the same forms. The `ready` of "tensorpad/codecs" finds it by itself.
 * @param options.regex `regex.wasm`, which the `ready` of "tensorpad/regex" finds.
 * @param options.relaxedSimd With `false`, products and some functions keep to plain SIMD128, which is slower but
 * gives the same last digit on every machine. That holds until a call gives `true`.
 */
export async function ready(options?: {
  wasm?: string | object | undefined;
  codecs?: string | object | undefined;
  regex?: string | object | undefined;
  relaxedSimd?: boolean | undefined;
}): Promise<void> {
  // Bundlers recognize this very expression, and copy the file.
  const wasm = options?.wasm ?? new URL("./tensorpad.wasm", import.meta.url);
  await loadOnce("tensorpad", wasm, "wasm", async (content) => {
    await instantiate(content);
    rewordErrors(inJavaScript);
    adoptArguments(adopt);
  });
  if (options?.relaxedSimd !== undefined) allowRelaxedSimd(options.relaxedSimd);
  for (const [name, source] of Object.entries(options ?? {}))
    if (isModuleName(name) && source)
      await loadOnce(name, source as string | object, name, (content) => provide(name, content));
}

type Start = (content: object) => Promise<void>;

function loadOnce(name: string, source: string | object, option: string, start: Start): Promise<unknown> {
  const loaded =
    loading.get(name) ??
    load(name, source, option, start).catch((error) => {
      loading.delete(name);
      throw error;
    });
  loading.set(name, loaded);
  return loaded;
}

async function load(name: string, source: string | object, option: string, start: Start): Promise<void> {
  // Up to version 7, Vite's dev server moves our modules to `.vite/deps` and leaves the files behind.
  const wasm = source instanceof URL ? source.href.replace("/.vite/deps/", "/tensorpad/dist/") : source;
  try {
    await start(typeof wasm === "string" ? await open(wasm) : wasm);
  } catch (cause) {
    if (cause instanceof TensorpadError) throw cause;
    const from = typeof wasm === "string" ? ` from ${wasm}` : "";
    throw new errors.RuntimeError(`Could not load ${name}.wasm${from}: ${(cause as Error).message}`, {
      hint: `Give its address or its bytes: tf.ready({ ${option} }).`,
      cause,
    });
  }
}

function open(address: string): Promise<BufferSource | Response> {
  // Node cannot fetch a file. Unlike an import, this way to its modules does not trouble bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  // A drive's letter is no scheme. A window that has Node's modules, as in Electron, has addresses of its own.
  const isPath = !/^[a-z][a-z\d+.-]+:/i.test(address) && !("location" in globalThis);
  if (files && address.startsWith("file:")) return files.readFile(new URL(address));
  return files && isPath ? files.readFile(address) : fetch(address);
}
