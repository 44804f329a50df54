import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

interface PanelProps {
  title: string;
  /** Said beside the title, also while the panel is shut. */
  summary?: string;
  isOpen: Signal<boolean>;
  children: ComponentChildren;
}

export function Panel({ title, summary, isOpen, children }: PanelProps): JSX.Element {
  return (
    <details
      class="notebook-panel card"
      aria-label={title}
      open={isOpen.value}
      onToggle={({ currentTarget }) => {
        isOpen.value = currentTarget.open;
      }}
    >
      <summary>
        {title} {summary && <span class="muted">{summary}</span>}
      </summary>
      {isOpen.value && <div class="panel-body">{children}</div>}
    </details>
  );
}
