import type { JSX } from "preact";
import type { Step } from "../document/format";
import { doc } from "../document/store";
import type { StepResult } from "../engine/results";
import { ErrorView } from "../errors/ErrorView";
import type { Failure } from "../errors/failure";
import { inStepsNames, remediesForFailure } from "./causes";
import { results } from "./engine";
import { circumstancesOf } from "./fixes";
import { useRemedies } from "./useRemedies";

interface Props {
  step: Step;
  result: StepResult;
}

export function StepFailure({ step, result }: Props): JSX.Element | null {
  return result.failure ? <Explained step={step} result={result} failure={result.failure} /> : null;
}

function Explained({ step, result, failure }: Props & { failure: Failure }): JSX.Element {
  const worked = { steps: doc.value.steps, results: results.value };
  const fixes = useRemedies(step, remediesForFailure(worked, step, result), failure.fault?.kind);
  return (
    <ErrorView
      failure={inStepsNames(worked, step, failure)}
      {...circumstancesOf(step, result)}
      fixes={fixes}
    />
  );
}
