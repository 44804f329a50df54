// A bundle as the text of a URL's fragment: JSON, deflated, in base64url. It carries no results.
import { fromBase64, toBase64 } from "../common/base64";
import { InputError } from "../common/problems";
import { type Bundle, dataLength, readBundle, writeBundle } from "./bundle";

const MAX_INFLATED_BYTES = 8_000_000;
/** Chromium opens URLs of up to 2 MB and Firefox of up to 1 MB. */
const MAX_LINK_LENGTH = 1_000_000;
/** Fed in small pieces, the inflater cannot run far past the limit before we look. */
const INFLATE_PIECE = 1024;

export async function encodeLink(bundle: Bundle): Promise<string> {
  const tooLarge = new InputError(
    "This document is too large for a link. Export it as a Tensorpad document, and send the file.",
  );
  if (dataLength(bundle) > MAX_INFLATED_BYTES) throw tooLarge;
  // Jupyter keeps the state of widgets, which are outputs, in the notebook's metadata.
  const metadata = bundle.doc.metadata && { ...bundle.doc.metadata, widgets: undefined };
  const json = new Blob([writeBundle({ doc: { ...bundle.doc, metadata }, attachments: bundle.attachments })]);
  if (json.size > MAX_INFLATED_BYTES) throw tooLarge;
  const deflated = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const text = toBase64(new Uint8Array(deflated))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  if (text.length > MAX_LINK_LENGTH) throw tooLarge;
  return text;
}

export async function decodeLink(text: string): Promise<Bundle> {
  // Mail breaks a long link into lines, and a sentence leaves its full stop on it.
  const deflated = fromBase64(
    text
      .replace(/[^\w-]/g, "")
      .replaceAll("-", "+")
      .replaceAll("_", "/"),
  );
  let data: unknown;
  try {
    data = JSON.parse(await inflate(deflated));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("It is damaged or cut short.");
  }
  return { ...readBundle(data), results: undefined };
}

async function inflate(deflated: Uint8Array<ArrayBuffer>): Promise<string> {
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= deflated.length) return controller.close();
      controller.enqueue(deflated.subarray(offset, offset + INFLATE_PIECE));
      offset += INFLATE_PIECE;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_INFLATED_BYTES) {
      await reader.cancel();
      throw new InputError(`It unpacks to more than ${MAX_INFLATED_BYTES / 1e6} MB, the limit for a link.`);
    }
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}
