import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { checkPersistence, isPersistent } from "./persistence";

/** For beside the list of saved documents. */
export function StorageWarning(): JSX.Element | null {
  useEffect(() => void checkPersistence(), []);
  if (isPersistent.value) return null;
  return (
    <p class="muted">
      This browser may delete saved work. Safari does after seven days without a visit, so export what you
      want to keep.
    </p>
  );
}
