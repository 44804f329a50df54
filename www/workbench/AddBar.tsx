import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { doc } from "../document/store";
import { actionOf, type Catalog, PLACEHOLDER, type TableEntry } from "../engine/catalog";
import { Icon } from "../ui/Icon";
import { addSteps, selection } from "./edits";
import { catalog, results, settled } from "./engine";
import { Menu } from "./Menu";
import { startingSteps } from "./start/steps";

const AT_HAND = ["constant", "Variable", PLACEHOLDER, "cast", "reshape", "Tensor.set_shape"];

async function add(entry: TableEntry): Promise<void> {
  // The new step starts from the results before it. A slow step is not waited for.
  await Promise.race([settled(), new Promise((resolve) => setTimeout(resolve, 100))]);
  const around = { steps: doc.peek().steps, results: results.peek(), selected: selection.peek()?.id };
  addSteps(startingSteps(entry, { ...around, catalog: catalog.peek() as Catalog }));
}

export function AddBar(): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <fieldset class="add-bar" aria-label="Add a step">
      <button type="button" class="primary" onClick={() => setOpen(true)}>
        <Icon name="add" /> Add a step
      </button>
      {AT_HAND.flatMap((name) => catalog.value?.get(name) ?? []).map((entry) => (
        <button key={entry.name} type="button" title={entry.summary} onClick={() => add(entry)}>
          {actionOf(entry.name)}
        </button>
      ))}
      {open && (
        <Menu
          onClose={() => setOpen(false)}
          onChoose={(entry) => {
            setOpen(false);
            add(entry);
          }}
        />
      )}
    </fieldset>
  );
}
