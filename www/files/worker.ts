// Reads one file, away from the page's thread.
import instantiate from "../../build/codecs/tensorpad_codecs.js";
import codecsUrl from "../../build/codecs/tensorpad_codecs_bg.wasm?url";
import { instantiate as startCore } from "../../js/wire/index";
import { downloadFailure, InputError, messageOf } from "../common/problems";
import { readArchive } from "./archive";
import { readWithCanvas } from "./canvas";
import { readImage } from "./image";
import type { Reply, Request } from "./messages";
import { isNumPy } from "./npy";
import { type Content, checkSize, isImage, readFile, START_BYTES } from "./read";

async function loadCodecs(): Promise<void> {
  try {
    const response = await fetch(codecsUrl);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    await instantiate({ module_or_path: await response.arrayBuffer() });
  } catch (error) {
    throw downloadFailure("The image decoders", error);
  }
}

async function answer({ file, choices, useCanvas, core }: Request): Promise<Reply> {
  if (useCanvas) return { content: { values: [await readWithCanvas(file)] } };
  if (file.size === 0) throw new InputError("It is empty.");
  if (/\.zip$/i.test(file.name)) return { content: { bundle: await readArchive(file) } };
  const start = new Uint8Array(await file.slice(0, START_BYTES).arrayBuffer());
  checkSize(file, start);
  if (core) await startCore(core);
  else if (isNumPy(file.name, start)) return { needsCore: true };
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!isImage(file))
    return { content: readFile(file.name, bytes, choices, (done) => postMessage({ done } satisfies Reply)) };
  await loadCodecs();
  const values = readImage(bytes);
  return values ? { content: { values: [values] } } : { needsCanvas: true };
}

/** Arrays move to the page without a copy. */
function buffersOf(content: Content): ArrayBuffer[] {
  if ("cells" in content) return [];
  const all =
    "values" in content ? content.values.map(({ data }) => data) : [...content.bundle.attachments.values()];
  return all.flatMap((data) => (typeof data === "string" ? [] : data.bytes.buffer));
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  const reply = await answer(data).catch((error): Reply => ({ refusal: messageOf(error) }));
  postMessage(reply, { transfer: "content" in reply ? buffersOf(reply.content) : [] });
});
