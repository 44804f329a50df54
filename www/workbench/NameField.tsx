import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { flush } from "../document/drafts";
import type { Step } from "../document/format";
import { historyKeyOf } from "../ui/keys";
import { objectionToName, renameStep } from "./edits";

/** What is typed stays here until Enter or leaving the field, since the words on the way are other names. */
export function NameField({ step }: { step: Step }): JSX.Element {
  const draft = useSignal<string>();
  const text = draft.value ?? step.name;
  const objection = text.trim() === step.name ? undefined : objectionToName(text.trim());

  function commit(): void {
    const name = draft.peek()?.trim();
    draft.value = undefined;
    if (name !== undefined) renameStep(step.id, name);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (draft.peek() === undefined || event.isComposing) return;
    const isUndo = historyKeyOf(event) === "undo";
    if (event.key === "Escape" || (isUndo && (objection || text.trim() === step.name))) {
      event.preventDefault();
      draft.value = undefined;
    } else if (event.key === "Enter" || historyKeyOf(event)) commit();
  }

  const isTyping = draft.value !== undefined;
  useEffect(() => {
    if (!isTyping) return;
    const keep = (): void => {
      commit();
      flush();
    };
    addEventListener("pagehide", keep);
    return () => removeEventListener("pagehide", keep);
  }, [isTyping]);

  return (
    <input
      class="step-name"
      aria-label="Name"
      aria-invalid={!!objection}
      title={objection?.reason ?? "Rename"}
      value={text}
      style={{ width: `calc(${Math.max(1, text.length)}ch + 0.9rem)` }}
      spellcheck={false}
      autocapitalize="off"
      autocomplete="off"
      enterkeyhint="done"
      onInput={(event) => {
        draft.value = event.currentTarget.value;
      }}
      onKeyDown={onKeyDown}
      onBlur={commit}
    />
  );
}
