import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { grouped } from "../../common/words";
import { doc, opening } from "../../document/store";
import { attempt } from "../../ui/notices";
import { Shape } from "../../ui/Shape";
import { wide } from "../../ui/view";
import { filesAreShown } from "../folder/contents";
import { Inspection } from "../Inspection";
import type { Inspectable, ScopeListing } from "../python/protocol";
import { idlePython, inspected, status } from "../session";
import { Panel } from "./Panel";

const isOpen = signal(false);
/** The entry that was opened last, which the inspector may have left since. */
const chosen = signal<{ name: string; subject: Inspectable }>();

const shownName = (): string | undefined =>
  chosen.value && chosen.value.subject === inspected.value ? chosen.value.name : undefined;

async function inspect(name: string): Promise<boolean> {
  const subject = await idlePython()?.ask("scope_subject", name);
  if (!subject) return false;
  chosen.value = { name, subject };
  inspected.value = subject;
  return true;
}

const open = (name: string): Promise<void> =>
  attempt(`${name} cannot be inspected.`, async () => {
    if (!(await inspect(name)))
      throw new Error("It belongs to a graph and has no values yet, or TensorFlow lacks its dtype.");
  });

function Listing(): JSX.Element {
  const [listing, setListing] = useState<ScopeListing>();
  // Both lists at once would push the inspector out of sight.
  useEffect(() => {
    if (wide.peek()) filesAreShown.value = false;
  }, []);
  const now = status.value;
  const isReady = now.phase === "ready";
  useEffect(() => {
    if (!isReady && now.phase !== "running") setListing(undefined);
    const refresh = async (): Promise<void> => {
      const fresh = await idlePython()?.ask("scope_listing");
      if (fresh) setListing(fresh);
      const name = shownName();
      if (fresh && name && !(await inspect(name))) inspected.value = undefined;
    };
    // A Python that has stopped meanwhile is followed by another.
    refresh().catch(() => {});
  }, [now, doc.value.tf1, opening.value]);

  if (!listing?.entries.length) {
    return (
      <p class="muted">
        {now.phase === "running"
          ? "The list follows when the cell ends."
          : "The tensors, variables, arrays and models that cells give a name are listed here."}
      </p>
    );
  }
  return (
    <>
      <ul class="variable-rows">
        {listing.entries.map(({ name, kind, dtype, shape }) => (
          <li key={name}>
            <button
              type="button"
              class="quiet"
              aria-pressed={name === shownName()}
              disabled={!isReady}
              onClick={() => open(name)}
            >
              <code>{name}</code>
              <span class="muted">{kind}</span>
              {dtype && <span class="dtype">{dtype}</span>}
              {dtype && <Shape shape={shape} />}
            </button>
          </li>
        ))}
      </ul>
      {listing.more > 0 && <p class="muted">And {grouped(listing.more)} more.</p>}
      {!wide.value && chosen.value && shownName() && <Inspection subject={chosen.value.subject} />}
    </>
  );
}

export function Variables(): JSX.Element {
  return (
    <Panel title="Variables" isOpen={isOpen}>
      <Listing />
    </Panel>
  );
}
