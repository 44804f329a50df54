import type { JSX } from "preact";
import { doc, edit } from "./store";

export function TitleField(): JSX.Element {
  return (
    <input
      class="title"
      aria-label="Document title"
      placeholder="Untitled"
      value={doc.value.title}
      onInput={({ currentTarget: { value } }) => edit((current) => ({ ...current, title: value }), "title")}
    />
  );
}
