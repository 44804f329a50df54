import type { JSX } from "preact";
import type { Cell } from "../document/format";
import type { Subject } from "../tensors/source";
import { Prose } from "../ui/Prose";
import { Shape } from "../ui/Shape";
import { wide } from "../ui/view";
import { CellFailure } from "./CellFailure";
import { Inspection, Notes } from "./Inspection";
import { inspected, type Run } from "./session";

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
  const { printed, cut, result, state } = run;
  return (
    <div class="cell-output" aria-live="polite" aria-busy={state === "running"}>
      {printed.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <pre class="cell-printed" tabIndex={0}>
          {printed.map(({ stream, text }, place) => (
            <span key={place} class={stream}>
              {text}
            </span>
          ))}
        </pre>
      )}
      {cut && <p class="muted">The rest of the output is left out, since there is so much of it.</p>}
      {state === "stopped" && <p class="muted">This cell did not finish.</p>}
      {result?.value && <pre class="cell-value">{result.value}</pre>}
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
