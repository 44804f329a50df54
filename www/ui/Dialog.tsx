import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon";
import { notices } from "./notices";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  // The dialog may cover the notices, so it repeats a problem that comes up while it is open.
  const earlier = useRef(notices.peek()).current;
  const problem = notices.value.findLast((notice) => notice.tone === "problem" && !earlier.includes(notice));
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} closedby="any" onCancel={onClose}>
      <h2>{title}</h2>
      {problem && (
        <p class="dialog-problem" role="alert">
          {problem.text}
        </p>
      )}
      {children}
      <IconButton icon="close" label="Close" onClick={onClose} />
    </dialog>
  );
}
