import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Inspector } from "../inspector/Inspector";
import { Surprise } from "../inspector/Surprise";
import { isNumeric } from "../tensors/layout";
import type { Subject } from "../tensors/source";
import { broadcastNote, castNote } from "../tensors/surprises";
import { lazy } from "../ui/lazy";
import { useAnswer } from "../ui/useAnswer";
import type { Inspectable } from "./python/protocol";
import { inspected, source } from "./session";

const ModelView = lazy(async () => (await import("./ModelView")).ModelView);

const view = signal<string>();

const setView = (next: string): void => {
  view.value = next;
};

/** Python lists the function that made a cast among the tensor's facts. */
function withCaster(subject: Subject): Subject {
  const by = subject.facts?.find(([label]) => label === "made by")?.[1];
  return subject.castFrom ? { ...subject, castFrom: { ...subject.castFrom, by } } : subject;
}

/** A later cell may have assigned to a variable, of which the inspector holds only a snapshot. */
function dated(subject: Subject): Subject {
  const { facts = [] } = subject;
  const isVariable = facts.some(([label]) => label === "trainable");
  return isVariable
    ? { ...subject, facts: [...facts, ["values", "as they were when the cell ran"]] }
    : subject;
}

export function Inspection({ subject }: { subject: Inspectable }): JSX.Element {
  if ("tensor" in subject) return <TensorInspection subject={subject} />;
  return <ModelView model={subject} inspect={(weight) => <TensorInspection subject={weight} />} />;
}

function TensorInspection({ subject }: { subject: Subject }): JSX.Element {
  return (
    <Inspector
      subject={useMemo(() => dated(withCaster(subject)), [subject])}
      source={source}
      view={view.value}
      onView={setView}
    />
  );
}

/** What TensorFlow did silently in making this tensor. */
export function Notes({ subject }: { subject: Subject }): JSX.Element | null {
  const { tensor, castFrom, movedFrom } = withCaster(subject);
  const note = useAnswer(async () => {
    if (!castFrom || !isNumeric(castFrom.tensor.dtype)) return broadcastNote(subject, movedFrom ?? []);
    const changes = await source("castChanges", castFrom.tensor, tensor, castFrom.by).catch(() => undefined);
    return changes && castNote(tensor, changes);
  }, [subject]);
  const show = (wanted: string): void => {
    inspected.value = subject;
    setView(wanted);
  };
  return note ? <Surprise {...note} onShow={show} /> : null;
}
