// A bundle as the text of a URL's fragment: JSON, deflated, in base64url. It carries no results.
import { fromBase64, toBase64 } from "../common/base64";
import { InputError } from "../common/problems";
import { type Attachment, type Bundle, dataLength, readBundle, writeBundle } from "./bundle";
import { newDocument } from "./format";

const MAX_INFLATED_BYTES = 8_000_000;
/** Chromium opens URLs of up to 2 MB and Firefox of up to 1 MB. */
const MAX_LINK_LENGTH = 1_000_000;
/** Fed in small pieces, the inflater cannot run far past the limit before we look. */
const INFLATE_PIECE = 1024;

/** Nothing if it unpacks to more than a link may. */
async function packed(bundle: Bundle): Promise<string | undefined> {
  if (dataLength(bundle) > MAX_INFLATED_BYTES) return;
  // Jupyter keeps the state of widgets, which are outputs, in the notebook's metadata.
  const metadata = bundle.doc.metadata && { ...bundle.doc.metadata, widgets: undefined };
  const json = new Blob([writeBundle({ doc: { ...bundle.doc, metadata }, attachments: bundle.attachments })]);
  if (json.size > MAX_INFLATED_BYTES) return;
  const deflated = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  return toBase64(new Uint8Array(deflated)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

const fits = (text: string | undefined): text is string =>
  text !== undefined && text.length <= MAX_LINK_LENGTH;

/** The opened files that have room beside the rest, which takes `used` characters. The smallest go first. */
async function fitting(files: [string, Attachment][], used: number): Promise<[string, Attachment][]> {
  const alone = (file: [string, Attachment]): Bundle => ({
    doc: newDocument(),
    attachments: new Map([file]),
  });
  const chosen: [string, Attachment][] = [];
  const empty = (await packed({ doc: newDocument(), attachments: new Map() }))?.length ?? 0;
  let room = { packed: MAX_LINK_LENGTH - used, unpacked: MAX_INFLATED_BYTES };
  for (const file of files.toSorted((a, b) => dataLength(alone(a)) - dataLength(alone(b)))) {
    const unpacked = room.unpacked - dataLength(alone(file));
    if (unpacked < 0) break;
    const cost = ((await packed(alone(file)))?.length ?? Number.POSITIVE_INFINITY) - empty;
    if (cost > room.packed) continue;
    room = { packed: room.packed - cost, unpacked };
    chosen.push(file);
  }
  return chosen;
}

/** A link with the opened files that fit, and the names of the others. Those stay in its document, without data. */
export async function fitLink({ doc, attachments }: Bundle): Promise<{ text: string; leftOut: string[] }> {
  const whole = await packed({ doc, attachments });
  if (fits(whole)) return { text: whole, leftOut: [] };

  const opened = [...doc.folder, ...doc.steps.flatMap(({ file }) => file ?? [])];
  const isOpened = ([key]: [string, Attachment]): boolean => opened.some((file) => file.key === key);
  const others = [...attachments].filter((entry) => !isOpened(entry));
  const bare = await packed({ doc, attachments: new Map(others) });
  if (!fits(bare)) {
    throw new InputError(
      "This document is too large for a link. Export it as a Tensorpad document, and send the file.",
    );
  }
  // Files that were measured one by one can take a little more together.
  for (const chosen = await fitting([...attachments].filter(isOpened), bare.length); ; chosen.pop()) {
    const carried = new Map([...others, ...chosen]);
    const text = await packed({ doc, attachments: carried });
    const leftOut = opened.filter(({ key }) => attachments.has(key) && !carried.has(key));
    if (fits(text)) return { text, leftOut: [...new Set(leftOut.map(({ name }) => name))] };
  }
}

export const encodeLink = async (bundle: Bundle): Promise<string> => (await fitLink(bundle)).text;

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
