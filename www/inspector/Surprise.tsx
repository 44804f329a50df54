import type { JSX } from "preact";
import type { Note } from "../tensors/surprises";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";

export function Surprise({ text, view, onShow }: Note & { onShow: (view: string) => void }): JSX.Element {
  return (
    <p class="surprise">
      <Icon name="note" />
      <span>
        <Prose text={text} />{" "}
        {view && (
          <button type="button" class="link" onClick={() => onShow(view)}>
            Show me
          </button>
        )}
      </span>
    </p>
  );
}
