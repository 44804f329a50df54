import type { ComponentChildren, JSX } from "preact";
import { doc } from "../document/store";
import { TitleField } from "../document/TitleField";
import { Icon, IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Switch } from "../ui/Tabs";
import { language, wide } from "../ui/view";
import { AddBar } from "./AddBar";
import { selection, setMode } from "./edits";
import { breakdown, catalog, connect, results, runAgain, slow, stop } from "./engine";
import { Inspection } from "./Inspection";
import { StepCard } from "./StepCard";

const GraphPicture = lazy(async () => (await import("./GraphPicture")).GraphPicture);

function Toolbar(): JSX.Element {
  const { mode } = doc.value;
  return (
    <div class="toolbar">
      <TitleField />
      <IconButton icon="again" label="Run again" onClick={runAgain} />
      <Switch
        label="Mode"
        choices={["Eager", "Graph"]}
        value={mode === "graph" ? "Graph" : "Eager"}
        onChange={(next) => setMode(next === "Graph" ? "graph" : "eager")}
      />
      <select
        class="language"
        aria-label="Language of the code lines"
        value={language.value}
        onChange={(event) => {
          language.value = event.currentTarget.value as typeof language.value;
        }}
      >
        <option>Python</option>
        <option>JavaScript</option>
      </select>
    </div>
  );
}

function Steps(): JSX.Element {
  const { steps } = doc.value;
  if (steps.length === 0)
    return <p class="empty">Nothing here yet. Add a step, or drop a file on the page.</p>;
  return (
    <ol class="steps">
      {steps.map((step, at) => (
        <StepCard
          key={step.id}
          step={step}
          entry={catalog.value?.get(step.op)}
          result={results.value.get(step.id)}
          selected={selection.value?.id === step.id}
          isFirst={at === 0}
          isLast={at === steps.length - 1}
          inspectsInPlace={!wide.value}
        />
      ))}
    </ol>
  );
}

function Busy(): JSX.Element | null {
  if (!slow.value) return null;
  return (
    <div class="banner busy" role="status">
      <span>A step is taking a while.</span>
      <button type="button" onClick={stop}>
        <Icon name="stop" /> Stop
      </button>
    </div>
  );
}

/** What the shell puts in from the other tabs. */
interface Props {
  /** Follows the steps. */
  exercise: ComponentChildren;
  /** Follows the buttons that add a step. */
  onward: ComponentChildren;
  /** Follows the inspector, unless the graph's picture does. */
  aside: ComponentChildren;
}

export function Workbench({ exercise, onward, aside }: Props): JSX.Element {
  if (breakdown.value) {
    return (
      <div class="blocker card" role="alert">
        <h2>Tensorpad cannot compute here</h2>
        <p>{breakdown.value}</p>
        <p class="muted">Your documents are untouched.</p>
        <button type="button" onClick={connect}>
          Try again
        </button>
      </div>
    );
  }
  if (!catalog.value) {
    return (
      <p class="empty" role="status">
        Starting…
      </p>
    );
  }
  const { mode } = doc.value;
  const extras = mode === "graph" ? <GraphPicture /> : aside;
  return (
    <div class="split">
      <section class="work" aria-label="Steps">
        <h2 class="visually-hidden">Steps</h2>
        <Toolbar />
        <Busy />
        {mode === "graph" && (
          <p class="banner muted">
            This document is a graph: its steps are planned first, with the shapes known so far, and get their
            values from one session run.
          </p>
        )}
        <Steps />
        {exercise}
        <AddBar />
        {onward}
        {!wide.value && extras}
      </section>
      {wide.value && (
        <section class="side card" aria-label="Inspector">
          <h2 class="visually-hidden">Inspector</h2>
          <Inspection />
          {extras}
        </section>
      )}
    </div>
  );
}
