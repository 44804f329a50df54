import type { JSX } from "preact";
import { byteSize, grouped } from "../common/words";
import type { Cell } from "../document/format";
import type { Subject } from "../tensors/source";
import { Prose } from "../ui/Prose";
import { Shape } from "../ui/Shape";
import { wide } from "../ui/view";
import { CellFailure } from "./CellFailure";
import { Inspection, Notes } from "./Inspection";
import { type Limit, MOST_DISPLAYED, MOST_OUTPUTS, MOST_PRINTED } from "./outputs/list";
import { OutputViews } from "./outputs/OutputViews";
import { inspected, type Run } from "./session";
import "./outputs/outputs.css";

const PAST_LIMIT: Record<Limit, string> = {
  printed: `The rest of the output is left out, since a cell shows at most ${grouped(MOST_PRINTED)} printed characters.`,
  displayed: `Some output is left out, since a cell shows at most ${byteSize(MOST_DISPLAYED)} of pictures and HTML.`,
  outputs: `The rest of the output is left out, since a cell shows at most ${grouped(MOST_OUTPUTS)} outputs.`,
};

function Subjects({ subjects }: { subjects: Subject[] }): JSX.Element {
  const shown = subjects.find((subject) => subject === inspected.value);
  return (
    <>
      <div class="actions">
        {subjects.map((subject) => (
          <button
            key={subject.tensor.id}
            type="button"
            class="cell-subject"
            aria-pressed={subject === shown}
            onClick={() => {
              inspected.value = subject;
            }}
          >
            <span class="visually-hidden">Inspect</span>
            <code>{subject.name}</code>
            <span class="dtype">{subject.tensor.dtype}</span>
            <Shape shape={subject.tensor.shape} />
          </button>
        ))}
      </div>
      <Notes subject={subjects[0]} />
      {shown && !wide.value && <Inspection subject={shown} />}
    </>
  );
}

export function CellOutput({ cell, run }: { cell: Cell; run: Run }): JSX.Element {
  const { outputs, passed, result, state } = run;
  return (
    <div class="cell-output" aria-live="polite" aria-busy={state === "running"}>
      <OutputViews outputs={outputs} isGrowing={state === "running"} />
      {passed?.map((limit) => (
        <p key={limit} class="muted">
          {PAST_LIMIT[limit]}
        </p>
      ))}
      {state === "stopped" && <p class="muted">This cell did not finish.</p>}
      {!!result?.subjects.length && <Subjects subjects={result.subjects} />}
      {result?.notes.map((note) => (
        <p key={note} class="muted">
          <Prose text={note} />
        </p>
      ))}
      {result?.error && <CellFailure error={result.error} cell={cell} run={run} />}
    </div>
  );
}
