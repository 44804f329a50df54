import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Step } from "../document/format";
import { actionOf, type TableEntry } from "../engine/catalog";
import { isFreeName } from "../engine/expression";
import type { StepResult } from "../engine/results";
import { Surprise } from "../inspector/Surprise";
import { CodeLine } from "../ui/CodeLine";
import { IconButton } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import { language } from "../ui/view";
import { focusRequest, isTaken, moveStep, removeStep, renameStep, select } from "./edits";
import { Inspection } from "./Inspection";
import { OutputRow } from "./OutputRow";
import { StepFailure } from "./StepFailure";
import { StepForm } from "./StepForm";

/** The share of the window between the header and the bar of buttons. */
const ROOM_FOR_A_STEP = 0.75;

interface Props {
  step: Step;
  entry?: TableEntry;
  result?: StepResult;
  selected: boolean;
  /** There is no room beside the steps, so the inspector opens in the selected one. */
  inspectsInPlace: boolean;
}

function NameField({ step }: { step: Step }): JSX.Element {
  // What is typed on the way to a usable name stays here, and out of the document.
  const [draft, setDraft] = useState<string>();
  const text = draft ?? step.name;
  return (
    <input
      class="step-name"
      aria-label="Name"
      aria-invalid={draft !== undefined}
      title={draft === undefined ? "Rename" : "A name is one word that no other step has"}
      value={text}
      style={{ width: `calc(${Math.max(1, text.length)}ch + 0.9rem)` }}
      spellcheck={false}
      autocapitalize="off"
      onBlur={() => setDraft(undefined)}
      onInput={({ currentTarget: { value } }) => {
        const usable = value === step.name || (isFreeName(value) && !isTaken(value));
        setDraft(usable ? undefined : value);
        if (usable) renameStep(step, value);
      }}
    />
  );
}

export function StepCard({ step, entry, result, selected, inspectsInPlace }: Props): JSX.Element {
  const card = useRef<HTMLElement>(null);
  const [expanded, setExpanded] = useState(false);
  const wantsFocus = selected && focusRequest.value === step.id;
  useEffect(() => {
    if (!wantsFocus) return;
    focusRequest.value = undefined;
    const first = (selector: string) => card.current?.querySelector<HTMLElement>(selector);
    (first(".fields :is(textarea, select)") ?? first("[aria-expanded]"))?.focus({ preventScroll: true });
    card.current?.scrollIntoView({ block: "center" });
  }, [wantsFocus]);

  // An error that appears while typing must not lie hidden below the fold, nor push the field out of sight.
  useEffect(() => {
    const element = card.current;
    if (element?.matches(":focus-within") && element.offsetHeight < ROOM_FOR_A_STEP * innerHeight)
      element.scrollIntoView({ block: "nearest" });
  }, [result?.failure?.fault?.kind, result?.ran]);

  // A new result leaves the form as it is.
  const form = useMemo(
    () => entry && <StepForm step={step} entry={entry} expanded={expanded} />,
    [step, entry, expanded],
  );
  const title = step.op.replace(/^(compat\.v1|Tensor|Variable|raw_ops)\./, "");
  const hasName =
    step.name ||
    (entry?.returns !== "none" && entry?.returns !== "Scope" && !/^assign/i.test(actionOf(step.op)));
  return (
    <li class="step-item" style={{ "--depth": result?.depth ?? 0 }}>
      {step.note && (
        <p class="step-note">
          <Prose text={step.note} />
        </p>
      )}
      <article
        ref={card}
        class={selected ? "step card selected" : "step card"}
        aria-label={step.name || title}
        onFocusIn={() => inspectsInPlace || select(step.id)}
        onPointerUp={() => inspectsInPlace || select(step.id)}
      >
        <div class="step-head">
          {hasName && <NameField step={step} />}
          {hasName && <span aria-hidden="true">=</span>}
          <h3 title={entry?.summary}>{title}</h3>
          <span class="step-buttons">
            <span class="step-tools">
              <IconButton icon="up" label="Move up" onClick={() => moveStep(step.id, -1)} />
              <IconButton icon="down" label="Move down" onClick={() => moveStep(step.id, 1)} />
              <IconButton icon="close" label="Remove" onClick={() => removeStep(step.id)} />
            </span>
            <IconButton
              icon="more"
              label="All options"
              aria-expanded={expanded}
              onClick={() => setExpanded(!expanded)}
            />
          </span>
        </div>
        {form}
        <div aria-live="polite">
          {result && <StepFailure step={step} result={result} />}
          {result?.status && (
            <p class="step-status">
              <Prose text={result.status} />
            </p>
          )}
        </div>
        {result?.outputs.map((output, index) => (
          <OutputRow
            key={index}
            output={output}
            named={output.name !== step.name}
            onClick={() => select(step.id, { output: index })}
          />
        ))}
        {result?.notes.map((note, index) => (
          <Surprise key={index} {...note} onShow={(view) => select(step.id, { view })} />
        ))}
        {selected && inspectsInPlace && result?.outputs.some((output) => output.subject) && <Inspection />}
        {result?.code && <CodeLine code={result.code[language.value]} />}
      </article>
    </li>
  );
}
