import codecs from "../../build/codecs/tensorpad_codecs_bg.wasm?url";
import regex from "../../build/regex/tensorpad_regex_bg.wasm?url";
import core from "../../build/wasm/tensorpad_bg.wasm?url";
import type { ModuleName } from "../../js/wire/modules";
import { downloadFailure } from "./problems";

const MODULES: Record<ModuleName, [address: string, title: string]> = {
  codecs: [codecs, "The image codecs"],
  regex: [regex, "The regular expressions"],
};

const downloads = new Map<string, Promise<ArrayBuffer>>();

/** A wasm file is kept, so that a restart needs no connection. */
function download(address: string, title: string): Promise<ArrayBuffer> {
  const content =
    downloads.get(address) ??
    fetch(address)
      .then((response) => {
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        return response.arrayBuffer();
      })
      .catch((error) => {
        downloads.delete(address);
        throw downloadFailure(title, error);
      });
  downloads.set(address, content);
  return content;
}

export const downloadCore = (): Promise<ArrayBuffer> => download(core, "The core");

export const downloadModule = (name: ModuleName): Promise<ArrayBuffer> => download(...MODULES[name]);
