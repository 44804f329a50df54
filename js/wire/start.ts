import { type CoreClass, coreClasses } from "./handle.js";
import { type Core, load } from "./instance.js";
import { call } from "./invoke.js";

/** Starts the core from the content of its wasm file. There is one core for each copy of this module. */
export async function instantiate(source: BufferSource | Response | WebAssembly.Module): Promise<Core> {
  const core = await load(source);
  for (const described of call("core.classes") as CoreClass[]) coreClasses[described.tag] = described;
  return core;
}
