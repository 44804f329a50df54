import type { JSX } from "preact";
import type { Step } from "../document/format";
import { doc } from "../document/store";
import type { StepResult } from "../engine/results";
import { ErrorView } from "../errors/ErrorView";
import { applyRemedy } from "./edits";
import { circumstancesOf, remediesFor } from "./fixes";
import { feedsOf } from "./start/values";

export function StepFailure({ step, result }: { step: Step; result: StepResult }): JSX.Element | null {
  if (!result.failure) return null;
  return (
    <ErrorView
      failure={result.failure}
      {...circumstancesOf(step, result)}
      fixes={remediesFor(step, result, feedsOf(doc.peek().steps)).map((remedy) => ({
        label: remedy.label,
        apply: () => applyRemedy(step, remedy),
      }))}
    />
  );
}
