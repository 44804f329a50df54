import type { JSX } from "preact";
import { FILE_PARAMETER, type Step } from "../document/format";
import { doc } from "../document/store";
import { isPlaceholder, type TableEntry } from "../engine/catalog";
import { updateStep } from "./edits";
import { results } from "./engine";
import { Field } from "./Field";
import { sampleValues } from "./start/values";

const FEED = { name: "feed", kind: "feeds", default: "values for the run" };

function namesBefore({ id }: Step): string[] {
  const { steps } = doc.peek();
  return steps
    .slice(
      0,
      steps.findIndex((step) => step.id === id),
    )
    .filter((step) => step.name)
    .flatMap((step) => {
      const outputs = results.peek().get(step.id)?.outputs ?? [];
      return outputs.length > 1 ? outputs.map((output) => output.name) : step.name;
    });
}

interface Props {
  step: Step;
  entry: TableEntry;
  /** Shows every parameter, and the note. */
  expanded: boolean;
}

export function StepForm({ step, entry, expanded }: Props): JSX.Element {
  const parameters = entry.parameters.filter(({ name }) => !step.file || name !== FILE_PARAMETER);
  const usual = parameters.filter(({ name, default: fallback }) => fallback === null || name in step.args);
  const setArgument = (name: string, text: string, isTyped: boolean): void =>
    updateStep(step.id, { args: { ...step.args, [name]: text } }, isTyped ? `args.${name}` : undefined);

  return (
    <div class="fields">
      {step.file && (
        <span class="file-chip">
          <span class="muted">from the file</span> {step.file.name}
        </span>
      )}
      {(expanded ? parameters : usual).map((parameter) => (
        <Field
          key={parameter.name}
          parameter={parameter}
          text={step.args[parameter.name] ?? ""}
          onText={(text, isTyped) => setArgument(parameter.name, text, isTyped)}
          names={() => namesBefore(step)}
        />
      ))}
      {isPlaceholder(step.op) && (
        <Field
          parameter={FEED}
          text={step.feed ?? ""}
          onText={(feed) => updateStep(step.id, { feed }, "feed")}
        />
      )}
      {isPlaceholder(step.op) && !step.feed && <SampleButton step={step} />}
      {expanded && (
        <label class="field note-field">
          <span class="muted">note</span>
          <input
            value={step.note ?? ""}
            placeholder="Words to show above this step"
            onInput={(event) => updateStep(step.id, { note: event.currentTarget.value || undefined }, "note")}
          />
        </label>
      )}
    </div>
  );
}

function SampleButton({ step }: { step: Step }): JSX.Element | null {
  const [output] = results.value.get(step.id)?.outputs ?? [];
  const feed = output && sampleValues(output.shape, output.dtype);
  if (!feed) return null;
  return (
    <button
      type="button"
      onClick={(event) => {
        // The button is about to go, so the focus moves to the field that it fills.
        event.currentTarget.previousElementSibling?.querySelector("textarea")?.focus();
        updateStep(step.id, { feed });
      }}
    >
      Feed sample values
    </button>
  );
}
