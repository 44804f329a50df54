import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { newCell } from "../document/format";
import { doc, openId, opening } from "../document/store";
import { Icon } from "../ui/Icon";
import { wide } from "../ui/view";
import { Banners } from "./Banners";
import { CellView } from "./CellView";
import { cells, focusRequest, insert, lastRemoved, runAll, setTensorFlow1 } from "./cells";
import { Inspection } from "./Inspection";
import { changeDocument, inspected, keepRunsOf, restart, start, status } from "./session";
import "./notebook.css";

const STOPPED = "Python was stopped and restarted, so its variables are gone. Every cell keeps its text.";
const RESTARTED = "Python was restarted, so its variables are gone.";

function followDocuments(): () => void {
  let id = openId();
  return opening.subscribe(() => {
    if (openId() === id) return;
    id = openId();
    lastRemoved.value = focusRequest.value = undefined;
    changeDocument();
  });
}

function Toolbar(): JSX.Element {
  const { phase } = status.value;
  return (
    <div class="toolbar notebook-toolbar">
      <button type="button" class="primary" onClick={runAll}>
        <Icon name="play" /> Run all
      </button>
      <button type="button" disabled={phase !== "running"} onClick={() => restart(STOPPED)}>
        <Icon name="stop" /> Stop
      </button>
      <button type="button" class="quiet" disabled={phase !== "ready"} onClick={() => restart(RESTARTED)}>
        Restart
      </button>
      <span class="spacer" />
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

function Side(): JSX.Element {
  const subject = inspected.value;
  return (
    <section class="side card" aria-label="Inspector">
      {subject ? (
        <Inspection subject={subject} />
      ) : (
        <p class="empty">End a cell with a tensor, a variable or an array, and it opens here.</p>
      )}
    </section>
  );
}

export function Notebook(): JSX.Element {
  useEffect(() => {
    void start();
    return followDocuments();
  }, []);
  const all = cells.value;
  const removed = lastRemoved.value?.cell;
  useLayoutEffect(() => keepRunsOf(removed ? [...all, removed] : all), [all, removed]);
  return (
    <div class="split notebook">
      <div class="work">
        <Toolbar />
        <Banners />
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
          <p class="muted">Shift+Enter runs a cell. Escape, then Tab, leaves it.</p>
        </div>
      </div>
      {wide.value && <Side />}
    </div>
  );
}
