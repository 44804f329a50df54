// The subpath "tensorpad/codecs".
import { ready as load } from "./index.js";

/** Loads the core, and the image codecs, which `io.decodeImage`, `io.encodePng` and their like need. */
export function ready(): Promise<void> {
  return load({ codecs: new URL("./codecs.wasm", import.meta.url) });
}
