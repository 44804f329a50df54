import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { doc, edit } from "../document/store";
import { Icon, IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Switch } from "../ui/Tabs";
import { language, wide } from "../ui/view";
import { AddBar } from "./AddBar";
import { canRedo, canUndo, change, redo, selection, undo } from "./edits";
import { breakdown, catalog, connect, results, runAgain, slow, stop } from "./engine";
import { Inspection } from "./Inspection";
import { StepCard } from "./StepCard";

const GraphPicture = lazy(async () => (await import("./GraphPicture")).GraphPicture);

function Toolbar(): JSX.Element {
  const { title, mode } = doc.value;
  return (
    <div class="toolbar">
      <input
        class="title"
        aria-label="Document title"
        placeholder="Untitled"
        value={title}
        onInput={({ currentTarget: { value } }) => edit((current) => ({ ...current, title: value }))}
      />
      <span class="actions tight">
        <IconButton icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
        <IconButton icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
        <IconButton icon="again" label="Run again" onClick={runAgain} />
      </span>
      <Switch
        label="Mode"
        choices={["Eager", "Graph"]}
        value={mode === "graph" ? "Graph" : "Eager"}
        onChange={(next) => change({ mode: next === "Graph" ? "graph" : "eager" })}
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
      {steps.map((step) => (
        <StepCard
          key={step.id}
          step={step}
          entry={catalog.value?.get(step.op)}
          result={results.value.get(step.id)}
          selected={selection.value?.id === step.id}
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

/** In a field, the browser's own undo applies. */
function onKeyDown(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  if (event.target instanceof Element && event.target.closest("input, textarea, dialog")) return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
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
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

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
