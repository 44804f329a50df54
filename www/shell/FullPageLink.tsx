import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { bundleOf } from "../document/attachments";
import type { Doc } from "../document/format";
import { canUndo } from "../document/history";
import { doc } from "../document/store";
import { attempt } from "../ui/notices";
import { tab } from "../ui/view";
import { shareAddress } from "./address";

const REST_MS = 300;

async function addressOf(version: Doc): Promise<string> {
  const { encodeLink } = await import("../document/link");
  return shareAddress(await encodeLink(await bundleOf(version)), tab.peek(), false);
}

/** The way out of an embedded view. It saves nothing, so the link carries the reader's edits. */
export function FullPageLink(): JSX.Element {
  const edited = canUndo.value ? doc.value : undefined;
  const [made, setMade] = useState<{ of: Doc; address: string }>();
  useEffect(() => {
    if (!edited) return;
    // A failure is told when the link is clicked.
    const make = (): Promise<void> =>
      addressOf(edited).then(
        (address) => setMade({ of: edited, address }),
        () => {},
      );
    const timer = setTimeout(make, REST_MS);
    return () => clearTimeout(timer);
  }, [edited]);

  const openIfStale = (event: MouseEvent): void => {
    if (!edited || made?.of === edited) return;
    event.preventDefault();
    void attempt("The full page could not be opened with your changes.", async () =>
      open(await addressOf(edited), "_blank", "noopener"),
    );
  };
  return (
    <a
      class="full-page"
      href={edited && made ? made.address : location.pathname + location.hash}
      target="_blank"
      rel="noopener"
      onClick={openIfStale}
      onAuxClick={(event) => event.button === 1 && openIfStale(event)}
    >
      Open the full page
    </a>
  );
}
