import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MAX_STEPS, type Step } from "../document/format";
import { doc } from "../document/store";
import { actionOf, type Catalog, PLACEHOLDER, type TableEntry } from "../engine/catalog";
import { Icon } from "../ui/Icon";
import { addSteps, change, focusRequest, select, selection } from "./edits";
import { catalog, results, settled } from "./engine";
import { Menu } from "./Menu";
import { withSteps } from "./start/derivative";
import { startingSteps } from "./start/steps";

const AT_HAND = ["constant", "Variable", PLACEHOLDER, "cast", "reshape", "Tensor.set_shape"];

async function add(entry: TableEntry): Promise<void> {
  // The new step starts from the results before it. A slow step is not waited for.
  await Promise.race([settled(), new Promise((resolve) => setTimeout(resolve, 100))]);
  const around = { steps: doc.peek().steps, results: results.peek(), selected: selection.peek()?.id };
  const added = startingSteps(entry, { ...around, catalog: catalog.peek() as Catalog });
  const steps = withSteps(around.steps, added);
  if (added.some(({ before }) => before) && steps.length <= MAX_STEPS) {
    change({ steps });
    const { id } = steps.findLast((step) => !around.steps.includes(step)) as Step;
    select(id);
    focusRequest.value = { id, on: "field" };
  } else addSteps(added);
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
