// The subpath "tensorpad/regex".
import { ready as load } from "./index.js";

/** Loads the core, and the regular expressions, which `strings.regexReplace` and `strings.regexFullMatch` need. */
export function ready(): Promise<void> {
  return load({ regex: new URL("./regex.wasm", import.meta.url) });
}
