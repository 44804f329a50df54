import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { TableEntry } from "../engine/catalog";
import { Dialog } from "../ui/Dialog";
import { Prose } from "../ui/Prose";
import { catalog } from "./engine";
import { search } from "./search";

interface Props {
  onChoose: (entry: TableEntry) => void;
  onClose: () => void;
}

/** Every function of the API table, searchable. */
export function Menu({ onChoose, onClose }: Props): JSX.Element {
  const id = useId();
  const [query, setQuery] = useState("");
  const [current, setCurrent] = useState(0);
  const groups = search(catalog.value ?? new Map(), query);
  const entries = groups.flatMap(([, group]) => group);
  const optionId = (entry?: TableEntry): string | undefined => entry && `${id}-${entry.name}`;
  useEffect(
    () => document.getElementById(optionId(entries[current]) ?? "")?.scrollIntoView({ block: "nearest" }),
    [current, query],
  );

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setCurrent((current + step + entries.length) % (entries.length || 1));
    else if (event.key === "Enter" && entries[current]) onChoose(entries[current]);
    else return;
    event.preventDefault();
  }
  return (
    <Dialog title="Add a step" onClose={onClose}>
      <input
        class="menu-search"
        role="combobox"
        aria-label="Search the functions"
        aria-expanded={entries.length > 0}
        aria-controls={id}
        aria-activedescendant={optionId(entries[current])}
        placeholder="Search: reshape, average, +…"
        spellcheck={false}
        autocapitalize="off"
        value={query}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setCurrent(0);
        }}
      />
      <div id={id} class="menu-results" role="listbox" aria-label="Functions" hidden={entries.length === 0}>
        {groups.map(([heading, group]) => (
          <fieldset key={heading} aria-label={heading}>
            <p class="menu-heading" aria-hidden="true">
              {heading}
            </p>
            {group.map((entry) => (
              <button
                type="button"
                key={entry.name}
                id={optionId(entry)}
                class="option"
                role="option"
                tabIndex={-1}
                aria-selected={entry === entries[current]}
                onClick={() => onChoose(entry)}
              >
                <code>{entry.name}</code>{" "}
                <span class="muted">
                  <Prose text={entry.summary} />
                </span>
              </button>
            ))}
          </fieldset>
        ))}
      </div>
      {entries.length === 0 && <p class="empty">No function matches “{query}”.</p>}
    </Dialog>
  );
}
