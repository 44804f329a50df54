// The page's image decoders, run in this process.
import { readFileSync } from "node:fs";
import { initSync } from "../../../build/codecs/tensorpad_codecs.js";
import { CODECS_WASM } from "../../../tools/build/codecs.js";
import { inRoot } from "../../../tools/lib/paths.js";

initSync({ module: readFileSync(inRoot(CODECS_WASM)) });

export { readImage as decodeImage } from "../../../www/files/image.ts";
