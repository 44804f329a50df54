import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Inspector } from "../inspector/Inspector";
import { Surprise } from "../inspector/Surprise";
import { isNumeric } from "../tensors/layout";
import type { Subject } from "../tensors/source";
import { broadcastNote, castNote } from "../tensors/surprises";
import { useAnswer } from "../ui/useAnswer";
import { inspected, source } from "./session";

const view = signal<string>();

const setView = (next: string): void => {
  view.value = next;
};

export function Inspection({ subject }: { subject: Subject }): JSX.Element {
  return <Inspector subject={subject} source={source} view={view.value} onView={setView} />;
}

/** What TensorFlow did silently in making this tensor. */
export function Notes({ subject }: { subject: Subject }): JSX.Element | null {
  const { tensor, castFrom, movedFrom } = subject;
  const note = useAnswer(async () => {
    if (!castFrom || !isNumeric(castFrom.tensor.dtype)) return broadcastNote(subject, movedFrom ?? []);
    const changes = await source("castChanges", castFrom.tensor, tensor).catch(() => undefined);
    return changes && castNote(tensor, changes);
  }, [subject]);
  const show = (wanted: string): void => {
    inspected.value = subject;
    setView(wanted);
  };
  return note ? <Surprise {...note} onShow={show} /> : null;
}
