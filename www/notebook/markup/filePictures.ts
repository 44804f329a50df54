// Pictures among the notebook's files, which a text names by their paths.
import { toBase64 } from "../../common/base64";
import type { Doc } from "../../document/format";
import { keptBytes, type Loose } from "../folder/contents";
import { PICTURE_TYPES } from "../outputs/pictures";
import type { Pictures } from "./setAside";

export function pictureTypeOf(path: string): string | undefined {
  const name = path.toLowerCase().replace(/\.jpeg$/, ".jpg");
  return Object.keys(PICTURE_TYPES).find((type) => name.endsWith(`.${PICTURE_TYPES[type]}`));
}

/** A path as Markdown can hold it between brackets. */
export const addressOf = (path: string): string =>
  path.replace(/[\s()<>%$`\\]/g, (mark) => ({ "(": "%28", ")": "%29" })[mark] ?? encodeURIComponent(mark));

export const isPictureIn = (text: string, path: string): boolean =>
  !!pictureTypeOf(path) &&
  [path, addressOf(path), path.replace(/[^!-~\p{Cs}]/gu, encodeURIComponent)].some((written) =>
    text.includes(written),
  );

/** What a cell has written stands over the document's file of that name. */
export async function picturesOf(kept: Doc["folder"], written: [string, Loose][]): Promise<Pictures> {
  const files = await keptBytes(kept);
  for (const [path, { bytes }] of written) if (bytes) files.set(path, bytes);
  return new Map([...files].map(([path, bytes]) => [path, [pictureTypeOf(path) ?? "", toBase64(bytes)]]));
}
