import { effect, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { newCell } from "../document/format";
import { changedItem } from "../document/history";
import { doc, openId, opening, travelled } from "../document/store";
import { TitleField } from "../document/TitleField";
import { Icon } from "../ui/Icon";
import { tab, wide } from "../ui/view";
import { Alerts, Banners } from "./Banners";
import { CellView } from "./CellView";
import { CheckCount } from "./Checks";
import { cells, cellsIn, focusRequest, insert, lastRemoved, runAll, setTensorFlow1 } from "./cells";
import { Inspection } from "./Inspection";
import { Panels } from "./panels/Panels";
import { clearRuns, saveNow, showEarlierRuns } from "./runs";
import {
  changeDocument,
  halt,
  inspected,
  keepRunsOf,
  resetScope,
  restart,
  start,
  status,
  stop,
} from "./session";
import "./notebook.css";

const RESTARTED = "Python was restarted, so its variables are gone.";

/** Python's scope belongs to one document in one mode. */
function followDocuments(): () => void {
  let last = { id: openId(), opening: opening.peek(), tf1: doc.peek().tf1 };
  return effect(() => {
    const before = last;
    last = { id: openId(), opening: opening.value, tf1: doc.value.tf1 };
    if (last.opening !== before.opening && last.id !== before.id) {
      focusRequest.value = undefined;
      untracked(changeDocument);
    } else if (last.tf1 !== before.tf1) untracked(resetScope);
  });
}

function followUndo(): () => void {
  const past = travelled.peek();
  return travelled.subscribe((journey) => {
    const cell = journey && journey !== past && changedItem(cellsIn(journey.from), cellsIn(journey.to));
    if (!cell) return;
    focusRequest.value = undefined;
    // By then the cell is drawn, and its tab is in sight.
    requestAnimationFrame(() => {
      focusRequest.value = { id: cell.id, on: journey.byKeys ? undefined : "nothing" };
    });
  });
}

function clearOutputs(): void {
  clearRuns();
  halt.value = undefined;
  inspected.value = undefined;
}

function Heading(): JSX.Element {
  return (
    <div class="toolbar">
      {/* Behind another tab, the page would have two fields of one name. */}
      {tab.value === "Notebook" && <TitleField />}
      <button type="button" class="quiet" onClick={clearOutputs}>
        Clear outputs
      </button>
      <label class="actions">
        <input
          type="checkbox"
          checked={doc.value.tf1}
          onChange={(event) => setTensorFlow1(event.currentTarget.checked)}
        />
        TensorFlow 1 mode
      </label>
    </div>
  );
}

function Toolbar(): JSX.Element {
  const { phase } = status.value;
  return (
    <div class="toolbar notebook-toolbar">
      <button type="button" class="primary" onClick={runAll}>
        <Icon name="play" /> Run all
      </button>
      <button type="button" disabled={phase !== "running"} onClick={stop}>
        <Icon name="stop" /> Stop
      </button>
      <button type="button" class="quiet" disabled={phase !== "ready"} onClick={() => restart(RESTARTED)}>
        Restart
      </button>
      <CheckCount />
    </div>
  );
}

function Side(): JSX.Element {
  const subject = inspected.value;
  return (
    <div class="side">
      <Panels />
      <section class="card" aria-label="Inspector">
        {subject ? (
          <Inspection subject={subject} />
        ) : (
          <p class="empty">End a cell with a tensor, a variable, an array or a model, and it opens here.</p>
        )}
      </section>
    </div>
  );
}

export function Notebook(): JSX.Element {
  useEffect(() => {
    void start();
    document.addEventListener("visibilitychange", saveNow);
    return followDocuments();
  }, []);
  useEffect(followUndo, []);
  const all = cells.value;
  const removed = lastRemoved.value?.cell;
  useLayoutEffect(() => keepRunsOf(removed ? [...all, removed] : all), [all, removed]);
  useEffect(() => void showEarlierRuns(all), [all]);
  return (
    <div class="split notebook">
      <div class="work">
        <Heading />
        <div class="notebook-top">
          <Toolbar />
          <Alerts />
        </div>
        <Banners />
        {!wide.value && <Panels />}
        <ol class="notebook-cells" aria-label="Cells">
          {all.map((cell, index) => (
            <CellView key={cell.id} cell={cell} index={index} isLast={index === all.length - 1} />
          ))}
        </ol>
        <div class="actions">
          <button type="button" onClick={() => insert(all.length)}>
            <Icon name="add" /> Code
          </button>
          <button type="button" onClick={() => insert(all.length, newCell("", "markdown"))}>
            <Icon name="add" /> Text
          </button>
          <p class="muted keys-hint">Shift+Enter runs a cell. Escape, then Tab, leaves it.</p>
        </div>
      </div>
      {wide.value && <Side />}
    </div>
  );
}
