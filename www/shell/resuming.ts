import { effect } from "@preact/signals";
import { unsaved } from "../document/drafts";
import { listSaved } from "../document/storage";
import { doc, fromOutside, opening, openKept, saveState } from "../document/store";
import { offer } from "../ui/notices";
import { embedded, tab } from "../ui/view";

/** A fresh lesson offers the learner's latest copy of it, until it is edited or left. */
export function offerSavedLessons(): void {
  effect(() => {
    opening.value;
    const { lesson } = doc.peek();
    if (saveState.value !== "untouched" || !lesson || embedded || fromOutside.peek()) return;
    const copy = [...unsaved.peek().toReversed(), ...listSaved()].find(
      (kept) => kept.doc.lesson === lesson && !kept.fromOutside,
    );
    if (!copy) return;
    return offer("You have worked on this lesson before. This is a fresh copy.", {
      label: "Continue where you left off",
      apply() {
        if (openKept(copy.id)) tab.value = copy.doc.steps.length > 0 ? "Workbench" : "Notebook";
      },
    });
  });
}
