// The page's image decoders, run in this process.
import { readFileSync } from "node:fs";
import { initSync } from "../../../build/codecs/tensorpad_codecs.js";
import { wasmOf } from "../../../tools/build/modules.js";
import { inRoot } from "../../../tools/lib/paths.js";

initSync({ module: readFileSync(inRoot(wasmOf("codecs"))) });

export { readImage as decodeImage } from "../../../www/files/image.ts";
