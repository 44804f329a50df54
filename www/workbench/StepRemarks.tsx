// What a step says short of an error, with the ways out that work.
import type { JSX } from "preact";
import type { Step } from "../document/format";
import { doc } from "../document/store";
import type { GradientNote } from "../engine/noGradient";
import type { StepResult } from "../engine/results";
import type { Fix } from "../errors/ErrorView";
import { Surprise } from "../inspector/Surprise";
import type { Note } from "../tensors/surprises";
import { Prose } from "../ui/Prose";
import { remediesForGradient, remediesForOrder } from "./causes";
import { select } from "./edits";
import { catalog, results } from "./engine";
import { useRemedies } from "./useRemedies";

function Fixes({ fixes }: { fixes: Fix[] }): JSX.Element | null {
  if (fixes.length === 0) return null;
  return (
    <div class="actions step-status">
      {fixes.map(({ label, apply }) => (
        <button key={label} type="button" onClick={apply}>
          <span>
            <Prose text={label} />
          </span>
        </button>
      ))}
    </div>
  );
}

function OrderFixes({ step }: { step: Step }): JSX.Element {
  return <Fixes fixes={useRemedies(step, remediesForOrder(doc.value.steps, step, catalog.value))} />;
}

function GradientFixes({ step, note }: { step: Step; note: GradientNote }): JSX.Element {
  const worked = { steps: doc.value.steps, results: results.value };
  return <Fixes fixes={useRemedies(step, remediesForGradient(worked, step, note))} />;
}

export function StepStatus({ step, result }: { step: Step; result: StepResult }): JSX.Element | null {
  if (!result.status) return null;
  const isFirstToStop = !result.ran && result.inputs.every((id) => results.value.get(id)?.ran);
  return (
    <>
      <p class="step-status">
        <Prose text={result.status} />
      </p>
      {isFirstToStop && <OrderFixes step={step} />}
    </>
  );
}

export function StepNote({ step, note }: { step: Step; note: Note | GradientNote }): JSX.Element {
  return (
    <>
      <Surprise text={note.text} view={note.view} onShow={(view) => select(step.id, { view })} />
      {"sources" in note && <GradientFixes step={step} note={note} />}
    </>
  );
}
