import type { JSX } from "preact";

interface Props<T extends string> {
  label: string;
  choices: readonly T[];
  value: T;
  onChange: (choice: T) => void;
}

/** One stop for the Tab key. The arrow keys move within it. */
export function Tabs<T extends string>({ label, choices, value, onChange }: Props<T>): JSX.Element {
  function move(event: KeyboardEvent, from: number): void {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const index = (to + choices.length) % choices.length;
    onChange(choices[index]);
    (event.currentTarget as HTMLElement).parentElement?.querySelectorAll("button")[index].focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {choices.map((choice, index) => (
        <button
          key={choice}
          type="button"
          role="tab"
          aria-selected={choice === value}
          tabIndex={choice === value ? 0 : -1}
          onClick={() => onChange(choice)}
          onKeyDown={(event) => move(event, index)}
        >
          {choice}
        </button>
      ))}
    </div>
  );
}

/** A choice between a few settings, all in sight. */
export function Switch<T extends string>({ label, choices, value, onChange }: Props<T>): JSX.Element {
  return (
    <fieldset class="switch" aria-label={label}>
      {choices.map((choice) => (
        <button key={choice} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {choice}
        </button>
      ))}
    </fieldset>
  );
}
