import type { JSX } from "preact";
import type { Cell } from "../document/format";
import { ErrorView, type Fix } from "../errors/ErrorView";
import { CodeLine } from "../ui/CodeLine";
import { Prose } from "../ui/Prose";
import { catalog } from "../workbench/engine";
import { useTried } from "../workbench/trials";
import { change, focusRequest, runAll, runCell, setTensorFlow1 } from "./cells";
import { howToAdd } from "./Lacks";
import { circumstancesIn, type Mend, mended, mendsFor } from "./mends";
import type { CellError } from "./python/protocol";
import type { Run } from "./runs";

const TENSORFLOW_1 = {
  label: "Switch to TensorFlow 1 mode and run all",
  apply(): void {
    setTensorFlow1(true);
    runAll();
  },
};

function rewrite(id: string, source: string): void {
  change(id, { source });
  runCell(id, "stay");
  focusRequest.value = { id };
}

export function CellFailure({ error, cell, run }: { error: CellError; cell: Cell; run: Run }): JSX.Element {
  const { failure, frames, culprit, wantsTensorFlow1 } = error;
  const functions = catalog.value;
  const mends = useTried(
    culprit && functions && ((attempt) => mendsFor(failure, culprit, functions, attempt)),
    error,
    [functions],
  );
  const calls = [...(frames.at(-1)?.text.matchAll(/(\w+)\(/g) ?? [])];
  const isAsItRan = frames.at(-1)?.run === run.number && cell.source === run.source;
  const missing = failure.message.match(/^No module named '(\w+)'$/)?.slice(1) ?? [];
  const fixes: Fix[] = wantsTensorFlow1 ? [TENSORFLOW_1] : [];
  const suggestions: Mend[] = [];
  for (const mend of mends ?? []) {
    const source = culprit && mend.isSafe && isAsItRan && mended(cell.source, culprit, mend.code);
    if (source) fixes.push({ label: mend.label, apply: () => rewrite(cell.id, source) });
    else suggestions.push(mend);
  }
  return (
    <>
      <ol class="traceback" aria-label="Where it happened">
        {frames.map((frame, depth) => (
          <li key={depth}>
            <span class="muted">
              {run.number !== undefined && frame.run !== run.number && `cell [${frame.run}], `}line{" "}
              {frame.line}
              {frame.function !== "<module>" && `, in ${frame.function}`}
            </span>{" "}
            <code>{frame.text}</code>
          </li>
        ))}
      </ol>
      <ErrorView
        failure={failure}
        {...(culprit?.action
          ? circumstancesIn(failure, culprit)
          : { action: calls.length === 1 ? calls[0][1] : undefined })}
        {...(failure.labels && { labels: failure.labels, action: undefined })}
        fixes={fixes}
      />
      {howToAdd(missing).map((text) => (
        <p key={text} class="muted">
          <Prose text={text} />
        </p>
      ))}
      {suggestions.length > 0 && (
        <ul class="suggestions" aria-label="Code that would fix it">
          {suggestions.map((mend) => (
            <li key={mend.code}>
              <Prose text={mend.label} />
              <CodeLine code={mend.code.trim()} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
