import type { JSX } from "preact";
import { ErrorView } from "../errors/ErrorView";
import { Inspector } from "../inspector/Inspector";
import type { Subject } from "../inspector/source";
import { wide } from "../shell/view";
import { Shape } from "../ui/Shape";
import { runAll, setTensorFlow1 } from "./cells";
import type { CellError } from "./python/protocol";
import { inspected, type Run, source } from "./session";

const TENSORFLOW_1 = {
  label: "Switch to TensorFlow 1 mode and run all",
  apply(): void {
    setTensorFlow1(true);
    runAll();
  },
};

function Traceback({ error, ownRun }: { error: CellError; ownRun?: number }): JSX.Element {
  const { failure, frames, wantsTensorFlow1 } = error;
  const calls = [...(frames.at(-1)?.text.matchAll(/(\w+)\(/g) ?? [])];
  return (
    <>
      <ol class="traceback" aria-label="Where it happened">
        {frames.map((frame, depth) => (
          <li key={depth}>
            <span class="muted">
              {ownRun !== undefined && frame.run !== ownRun && `cell [${frame.run}], `}line {frame.line}
              {frame.function !== "<module>" && `, in ${frame.function}`}
            </span>{" "}
            <code>{frame.text}</code>
          </li>
        ))}
      </ol>
      <ErrorView
        failure={failure}
        action={calls.length === 1 ? calls[0][1] : undefined}
        fixes={wantsTensorFlow1 ? [TENSORFLOW_1] : []}
      />
    </>
  );
}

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
      {shown && !wide.value && <Inspector subject={shown} source={source} />}
    </>
  );
}

export function CellOutput({ run }: { run: Run }): JSX.Element {
  const { printed, cut, result, state, number } = run;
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
      {result?.error && <Traceback error={result.error} ownRun={number} />}
    </div>
  );
}
