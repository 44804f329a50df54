import type { ComponentChildren, JSX } from "preact";

interface Props {
  title: string;
  detail: string;
  onClick: () => void;
  children?: ComponentChildren;
}

export function Choice({ title, detail, onClick, children }: Props): JSX.Element {
  return (
    <li>
      <button type="button" class="choice" onClick={onClick}>
        {title} <span class="muted">{detail}</span>
      </button>
      {children}
    </li>
  );
}
