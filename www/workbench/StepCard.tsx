import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Step } from "../document/format";
import { doc } from "../document/store";
import { actionOf, type TableEntry } from "../engine/catalog";
import type { StepResult } from "../engine/results";
import { CodeLine } from "../ui/CodeLine";
import { followButton } from "../ui/focus";
import { IconButton } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import { language, touch } from "../ui/view";
import { focusRequest, moveStep, removeStep, select, switchedBy } from "./edits";
import { Inspection } from "./Inspection";
import { NameField } from "./NameField";
import { OutputRow } from "./OutputRow";
import { StepFailure } from "./StepFailure";
import { StepForm } from "./StepForm";
import { StepNote, StepStatus } from "./StepRemarks";

/** The share of the window between the header and the bar of buttons. */
const ROOM_FOR_A_STEP = 0.75;

interface Props {
  step: Step;
  entry?: TableEntry;
  result?: StepResult;
  selected: boolean;
  isFirst: boolean;
  isLast: boolean;
  /** There is no room beside the steps, so the inspector opens in the selected one. */
  inspectsInPlace: boolean;
}

function Tools({ step: { id }, isFirst, isLast }: Pick<Props, "step" | "isFirst" | "isLast">): JSX.Element {
  const move =
    (by: -1 | 1) =>
    (event: Event): void => {
      moveStep(id, by);
      followButton(event);
    };
  const remove = (): void => {
    if (isFirst && isLast) document.querySelector<HTMLElement>(".add-bar button")?.focus();
    removeStep(id);
  };
  return (
    <span class="step-tools">
      <IconButton icon="up" label="Move up" disabled={isFirst} onClick={move(-1)} />
      <IconButton icon="down" label="Move down" disabled={isLast} onClick={move(1)} />
      <IconButton icon="close" label="Remove" onClick={remove} />
    </span>
  );
}

function SwitchRemark({ id }: { id: string }): JSX.Element | null {
  if (switchedBy.value !== id || doc.value.mode !== "graph") return null;
  return (
    <p class="step-status switched">
      This step needs a graph, so the document has switched from Eager to Graph.
    </p>
  );
}

export function StepCard({ step, entry, result, selected, inspectsInPlace, ...place }: Props): JSX.Element {
  const card = useRef<HTMLElement>(null);
  const [expanded, setExpanded] = useState(false);
  const request = selected && focusRequest.value?.id === step.id ? focusRequest.value : undefined;
  useLayoutEffect(() => {
    const element = card.current;
    if (!request || !element) return;
    focusRequest.value = undefined;
    // On a touch screen, a field that takes the focus hides the new step behind the keyboard.
    const field =
      request.on === "field" &&
      !touch.peek() &&
      element.querySelector<HTMLElement>(".fields :is(textarea, select)");
    const isTyping = !!element.querySelector(":is(input, textarea, select):focus");
    if (request.on !== "nothing" && !isTyping) (field || element).focus({ preventScroll: true });
    const fits = element.offsetHeight < ROOM_FOR_A_STEP * innerHeight;
    if (!isTyping)
      element.scrollIntoView({ block: !fits ? "start" : request.on === "field" ? "center" : "nearest" });
  }, [request]);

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
        tabIndex={-1}
        onFocusIn={() => inspectsInPlace || select(step.id)}
        onPointerUp={() => inspectsInPlace || select(step.id)}
      >
        <div class="step-head">
          {hasName && <NameField step={step} />}
          {hasName && <span aria-hidden="true">=</span>}
          <h3 title={entry?.summary}>{title}</h3>
          <span class="step-buttons">
            <Tools step={step} {...place} />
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
          {selected && <SwitchRemark id={step.id} />}
          {result && <StepFailure step={step} result={result} />}
          {result && <StepStatus step={step} result={result} />}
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
          <StepNote key={index} step={step} note={note} />
        ))}
        {selected &&
          inspectsInPlace &&
          (result?.backward || result?.outputs.some((output) => output.subject)) && <Inspection />}
        {result?.code && <CodeLine code={result.code[language.value]} />}
      </article>
    </li>
  );
}
