import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import * as v from "valibot";
import { shortened } from "../../common/words";
import type { Display } from "../../document/outputs";
import { doc } from "../../document/store";
import { download } from "../../ui/download";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/notices";
import { blobOf, PICTURE_TYPES, pngOf, SVG, showIn } from "./pictures";

const length = v.fallback(v.optional(v.pipe(v.number(), v.minValue(1))), undefined);
const settings = v.fallback(
  v.object({ width: length, height: length, alt: v.fallback(v.optional(v.string()), undefined) }),
  { width: undefined, height: undefined, alt: undefined },
);

export function Figure({
  display: { data, metadata },
  type,
}: {
  display: Display;
  type: string;
}): JSX.Element {
  const image = useRef<HTMLImageElement>(null);
  const blob = useMemo(() => blobOf(type, String(data[type])), [type, data[type]]);
  const [broken, setBroken] = useState<Blob>();
  useLayoutEffect(() => showIn(image.current as HTMLImageElement, blob), [blob]);

  const { width, height, alt } = v.parse(settings, metadata[type]);
  const save = (wanted: string): Promise<void> =>
    attempt("The picture could not be saved.", async () => {
      const file = data[wanted]
        ? blobOf(wanted, String(data[wanted]))
        : pngOf(image.current as HTMLImageElement);
      download(`${doc.peek().title} figure`, PICTURE_TYPES[wanted], [await file]);
    });
  return (
    <figure class="cell-figure">
      <img
        ref={image}
        alt={alt ?? shortened(String(data["text/plain"] ?? "A picture"), 200)}
        hidden={broken === blob}
        style={{ width: width && `${width}px`, maxHeight: height && `${height}px` }}
        onError={() => setBroken(blob)}
      />
      {broken === blob ? (
        <p class="muted">This picture is damaged, and cannot be shown.</p>
      ) : (
        <div class="actions">
          {(type === SVG ? [SVG, "image/png"] : [type]).map((wanted) => (
            <button key={wanted} type="button" class="quiet" onClick={() => save(wanted)}>
              <Icon name="save" />
              <span class="visually-hidden">Download as </span>
              {PICTURE_TYPES[wanted].toUpperCase()}
            </button>
          ))}
        </div>
      )}
    </figure>
  );
}
