// Gives the core its second modules, which docs/boundary.md describes. The core must have been started.
import startCodecs, {
  answer as askCodecs,
  initSync as startCodecsNow,
} from "../../build/codecs/tensorpad_codecs.js";
import startRegex, {
  answer as askRegex,
  initSync as startRegexNow,
} from "../../build/regex/tensorpad_regex.js";
import { core } from "./instance.js";

const MODULES = {
  codecs: { start: startCodecs, startNow: startCodecsNow, answer: askCodecs },
  regex: { start: startRegex, startNow: startRegexNow, answer: askRegex },
};

export type ModuleName = keyof typeof MODULES;

export const isModuleName = (name: string): name is ModuleName => Object.hasOwn(MODULES, name);

const introduce = (name: ModuleName): void => core().provide(name, MODULES[name].answer);

export async function provide(
  name: ModuleName,
  wasm: BufferSource | Response | WebAssembly.Module,
): Promise<void> {
  await MODULES[name].start({ module_or_path: wasm });
  introduce(name);
}

/** For a worker, where compiling may block. */
export function provideNow(name: ModuleName, wasm: BufferSource): void {
  MODULES[name].startNow({ module: wasm });
  introduce(name);
}
