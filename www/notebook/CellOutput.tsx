import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cell } from "../document/format";
import { Backward } from "../inspector/backward/lazyBackward";
import type { BackwardPass } from "../tensors/accounts";
import type { TensorRef } from "../tensors/source";
import { Prose } from "../ui/Prose";
import { Shape } from "../ui/Shape";
import { wide } from "../ui/view";
import { CellFailure } from "./CellFailure";
import { Inspection, Notes } from "./Inspection";
import { PAST_LIMIT } from "./outputs/list";
import { OutputViews } from "./outputs/OutputViews";
import type { Inspectable } from "./python/protocol";
import type { Run } from "./runs";
import { inspected, source } from "./session";
import "./outputs/outputs.css";

function Subjects({ subjects }: { subjects: Inspectable[] }): JSX.Element {
  const shown = subjects.find((subject) => subject === inspected.value);
  return (
    <>
      <div class="actions">
        {subjects.map((subject, place) => (
          <button
            key={place}
            type="button"
            class="cell-subject"
            aria-pressed={subject === shown}
            onClick={() => {
              inspected.value = subject;
            }}
          >
            <span class="visually-hidden">Inspect</span>
            <code>{subject.name}</code>
            <span class="dtype">{"tensor" in subject ? subject.tensor.dtype : subject.kind}</span>
            {"tensor" in subject && <Shape shape={(subject.composite ?? subject.tensor).shape} />}
          </button>
        ))}
      </div>
      {"tensor" in subjects[0] && <Notes subject={subjects[0]} />}
      {shown && !wide.value && <Inspection subject={shown} />}
    </>
  );
}

function BackwardOffer({ pass }: { pass: BackwardPass<TensorRef> }): JSX.Element {
  const [isShown, setShown] = useState(false);
  return (
    <>
      <div class="actions">
        <button type="button" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
          {isShown ? "Hide" : "Draw"} the backward pass
        </button>
      </div>
      {isShown && <Backward pass={pass} source={source} />}
    </>
  );
}

export function CellOutput({ cell, run }: { cell: Cell; run: Run }): JSX.Element {
  const { outputs, passed, result, state, isEarlier } = run;
  return (
    <div
      class="cell-output"
      aria-live={run.source === undefined ? "off" : "polite"}
      aria-busy={state === "running"}
    >
      {isEarlier && <p class="cell-earlier">From an earlier run</p>}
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
      {result?.backward && <BackwardOffer pass={result.backward} />}
      {result?.error && <CellFailure error={result.error} cell={cell} run={run} />}
    </div>
  );
}
