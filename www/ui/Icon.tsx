import type { JSX } from "preact";

const PATHS = {
  add: "M10 4v12M4 10h12",
  close: "M5 5l10 10M15 5L5 15",
  check: "M4 10.5l4 4 8-9",
  copy: "M7 7h9v10H7zM4 13V3h9",
  undo: "M7 4L3 8l4 4M3 8h9a4.5 4.5 0 010 9H9",
  redo: "M13 4l4 4-4 4M17 8H8a4.5 4.5 0 000 9h3",
  up: "M5 12l5-5 5 5",
  down: "M5 8l5 5 5-5",
  more: "M3 6h8M15 6h2M3 14h2M9 14h8M13 4a2 2 0 100 4 2 2 0 000-4zM7 12a2 2 0 100 4 2 2 0 000-4z",
  theme: "M10 3a7 7 0 100 14 7 7 0 000-14zM10 3v14M10 6.5h5.5M10 10h7M10 13.5h5.5",
  link: "M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 015 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 01-5-5L6 9",
  open: "M3 16V4h5l2 2h7v10z",
  save: "M10 3v10M6 9l4 4 4-4M4 17h12",
  again: "M16 10a6 6 0 11-2-4.5L16 7M16 3v4h-4",
  play: "M6 4l10 6-10 6z",
  stop: "M5 5h10v10H5z",
  note: "M10 3a7 7 0 100 14 7 7 0 000-14zM10 9.5V13M10 7v.1",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  "aria-expanded"?: boolean;
  onClick: (event: MouseEvent) => void;
}

/** A disabled one keeps the focus, since its own last press is often what disabled it. */
export function IconButton({ icon, label, disabled, onClick, ...rest }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={disabled || undefined}
      onClick={disabled ? undefined : onClick}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}
