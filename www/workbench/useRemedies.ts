import { useRef } from "preact/hooks";
import type { Step } from "../document/format";
import { doc } from "../document/store";
import type { Fix } from "../errors/ErrorView";
import { applyRemedy } from "./edits";
import type { Remedy } from "./fixes";
import { thatHelp } from "./mending";
import { useTried } from "./trials";

/** The same array for as long as it holds the same steps. */
function useStable(steps: Step[]): Step[] {
  const last = useRef(steps);
  if (steps.length !== last.current.length || steps.some((step, at) => step !== last.current[at]))
    last.current = steps;
  return last.current;
}

/** The candidates that help, once they have been tried. */
export function useRemedies(step: Step, candidates: Remedy[], faultKind?: string): Fix[] {
  const { mode, steps } = doc.value;
  const looksBelow = candidates.some(({ move, spares }) => move || spares?.length);
  const concerned = useStable(looksBelow ? steps : steps.slice(0, steps.indexOf(step) + 1));
  const remedies = useTried(
    steps.includes(step) && ((attempt) => thatHelp(candidates, { mode, steps }, step, attempt, faultKind)),
    JSON.stringify(candidates),
    [mode, concerned],
  );
  return (remedies ?? []).map((remedy) => ({ label: remedy.label, apply: () => applyRemedy(step, remedy) }));
}
