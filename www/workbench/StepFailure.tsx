import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Step } from "../document/format";
import { doc } from "../document/store";
import type { StepResult } from "../engine/results";
import { ErrorView } from "../errors/ErrorView";
import type { Failure } from "../errors/failure";
import { applyRemedy } from "./edits";
import { circumstancesOf, remediesFor } from "./fixes";
import { thatWork } from "./mending";
import { feedsOf } from "./start/values";
import { useTried } from "./trials";

interface Props {
  step: Step;
  result: StepResult;
}

export function StepFailure({ step, result }: Props): JSX.Element | null {
  return result.failure ? <Explained step={step} result={result} failure={result.failure} /> : null;
}

/** The same array for as long as it holds the same steps. */
function useStable(steps: Step[]): Step[] {
  const last = useRef(steps);
  if (steps.length !== last.current.length || steps.some((step, at) => step !== last.current[at]))
    last.current = steps;
  return last.current;
}

function Explained({ step, result, failure }: Props & { failure: Failure }): JSX.Element {
  const { mode, steps } = doc.value;
  const upToHere = useStable(steps.slice(0, steps.indexOf(step) + 1));
  const candidates = remediesFor(step, result, feedsOf(upToHere));
  const remedies = useTried(
    upToHere.length > 0 && ((attempt) => thatWork(candidates, { mode, steps }, step, attempt)),
    JSON.stringify(candidates),
    [mode, upToHere],
  );
  return (
    <ErrorView
      failure={failure}
      {...circumstancesOf(step, result)}
      fixes={remedies?.map((remedy) => ({ label: remedy.label, apply: () => applyRemedy(step, remedy) }))}
    />
  );
}
