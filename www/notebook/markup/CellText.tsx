import type { JSX } from "preact";
import * as v from "valibot";
import { loadAttachments } from "../../document/attachments";
import type { Cell } from "../../document/format";
import { mimeBundle } from "../../document/outputs";
import { attachedIn } from "../../files/jupyter";
import { useAnswer } from "../../ui/useAnswer";
import { PICTURE_TYPES } from "../outputs/pictures";
import { Markup } from "./lazyMarkup";
import type { Pictures } from "./setAside";

async function picturesAt(key: string): Promise<Pictures> {
  const pictures: Pictures = new Map();
  for (const [name, forms] of Object.entries(attachedIn((await loadAttachments([key])).get(key)) ?? {})) {
    const data = v.parse(v.fallback(mimeBundle, {}), forms);
    const type = Object.keys(PICTURE_TYPES).find((type) => type in data);
    if (type) pictures.set(`attachment:${name}`, [type, String(data[type])]);
  }
  return pictures;
}

export function CellText({ cell: { kind, source, attachments } }: { cell: Cell }): JSX.Element {
  const attached = useAnswer(async () => (attachments ? picturesAt(attachments) : undefined), [attachments]);
  if (kind === "raw") return <pre class="markup">{source}</pre>;
  return <Markup text={attachments && !attached ? "" : source} language="markdown" attached={attached} />;
}
