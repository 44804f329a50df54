import { holdAttachments } from "../document/attachments";
import { doc } from "../document/store";
import { notify } from "../ui/notices";
import { change, select } from "../workbench/edits";
import { lessonBundle } from "./index";
import { type Lesson, solved } from "./lesson";

/** Any change may stand in the solution's way, so it starts from the lesson's own steps. It is one edit. */
export function showSolution({ id, exercise }: Lesson): void {
  const { doc: fresh, attachments } = lessonBundle(id);
  const own = doc.peek();
  // A step that keeps its id keeps its card, so the page does not jump.
  const unclaimed = [...own.steps];
  const steps = solved(exercise, fresh.steps).map((step) => {
    const at = unclaimed.findIndex(({ name, op }) => name === step.name && op === step.op);
    return at < 0 ? step : { ...step, id: unclaimed.splice(at, 1)[0].id };
  });
  holdAttachments(attachments);
  change({ steps, mode: fresh.mode });
  const solving = steps.find(({ name }) => Object.hasOwn(exercise.solution, name));
  if (solving) select(solving.id);
  if (own.mode !== fresh.mode || JSON.stringify(solved(exercise, own.steps)) !== JSON.stringify(steps))
    notify("The solution starts from the lesson's own steps. Undo brings your changes back.");
}
