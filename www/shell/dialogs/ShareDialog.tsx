import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { messageOf } from "../../common/problems";
import { grouped } from "../../common/words";
import { bundleOf } from "../../document/attachments";
import { fitLink } from "../../document/link";
import { doc } from "../../document/store";
import { namesOf } from "../../files/values";
import { useCopy } from "../../ui/copy";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { tab } from "../../ui/view";
import { shareAddress } from "../address";

/** Mail and chat programs begin to cut links at about this length. */
const LONG_LINK = 8000;

function CopyRow({
  label,
  action,
  text,
  primary,
}: {
  label: string;
  action: string;
  text: string;
  primary?: boolean;
}): JSX.Element {
  const id = useId();
  const [copied, copy] = useCopy();
  return (
    <div>
      <label for={id}>{label}</label>
      <div class="copy-row">
        <input id={id} readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
        <button
          type="button"
          class={primary ? "primary" : undefined}
          aria-live="polite"
          disabled={!text}
          onClick={() => copy(text)}
        >
          <Icon name={copied ? "check" : "copy"} /> {copied ? "Copied" : action}
        </button>
      </div>
    </div>
  );
}

export function ShareDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [{ encoded, leftOut = [], problem }, setOutcome] = useState<{
    encoded?: string;
    leftOut?: string[];
    problem?: string;
  }>({});
  useEffect(() => {
    bundleOf(doc.peek())
      .then(fitLink)
      .then(
        ({ text, leftOut }) => setOutcome({ encoded: text, leftOut }),
        (error) => setOutcome({ problem: messageOf(error) }),
      );
  }, []);
  const link = encoded ? shareAddress(encoded, tab.value, false) : "";
  const frame = encoded
    ? `<iframe title="Tensorpad" width="100%" height="640" src="${shareAddress(encoded, tab.value, true).replaceAll("&", "&amp;")}"></iframe>`
    : "";
  return (
    <Dialog title="Share" onClose={onClose}>
      {problem ? (
        <p role="alert">{problem}</p>
      ) : (
        <>
          <p>
            The link holds this {leftOut.length === 0 && "whole "}document, without its outputs. Whoever opens
            it gets a copy of their own, and nothing is uploaded.
          </p>
          {leftOut.length > 0 && (
            <p class="banner" role="alert">
              Too large for the link: {namesOf(leftOut)}. Whoever opens it is told what is missing. Send{" "}
              {leftOut.length === 1 ? "that file" : "those files"} too, or export a Tensorpad document, which
              holds everything.
            </p>
          )}
          <CopyRow label="Link" action="Copy link" text={link} primary />
          {link.length > LONG_LINK && (
            <p class="muted">
              This link has {grouped(link.length)} characters, and some mail programs cut long ones. Export
              gives a file to send instead.
            </p>
          )}
          {/^(localhost|127\.|\[::1\])/.test(location.hostname) && (
            <p class="muted">
              This page is served from your own computer, so others can open the link only once the site is on
              a host that they can reach.
            </p>
          )}
          <CopyRow label="For a course page" action="Copy embed" text={frame} />
        </>
      )}
    </Dialog>
  );
}
