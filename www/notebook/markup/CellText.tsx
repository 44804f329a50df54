import { computed } from "@preact/signals";
import type { JSX } from "preact";
import * as v from "valibot";
import { loadAttachments } from "../../document/attachments";
import type { Cell } from "../../document/format";
import { mimeBundle } from "../../document/outputs";
import { doc } from "../../document/store";
import { attachedIn } from "../../files/jupyter";
import { useAnswer } from "../../ui/useAnswer";
import { loose } from "../folder/contents";
import { PICTURE_TYPES } from "../outputs/pictures";
import { isPictureIn, picturesOf } from "./filePictures";
import { Markup } from "./lazyMarkup";
import type { Pictures } from "./setAside";

const folder = computed(() => doc.value.folder);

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
  const kept = folder.value.filter(({ name }) => isPictureIn(source, name));
  const written = [...loose.value].filter(([path]) => isPictureIn(source, path));
  const hasPictures = !!attachments || kept.length + written.length > 0;
  const attached = useAnswer(async () => {
    if (!hasPictures) return undefined;
    return new Map([
      ...(attachments ? await picturesAt(attachments) : []),
      ...(await picturesOf(kept, written)),
    ]);
  }, [attachments, kept.map(({ key }) => key).join(), written.length > 0 && loose.value]);
  if (kind === "raw") return <pre class="markup">{source}</pre>;
  return <Markup text={hasPictures && !attached ? "" : source} language="markdown" attached={attached} />;
}
