import type { JSX } from "preact";
import { doc } from "../document/store";
import { Questions } from "../lessons/Questions";
import { lazy } from "../ui/lazy";
import { attempt } from "../ui/notices";
import { embedded } from "../ui/view";
import { Workbench } from "../workbench/Workbench";

const Exercise = lazy(async () => (await import("../lessons/Exercise")).Exercise);

const openInNotebook = (): Promise<void> =>
  attempt("The steps could not be opened in the Notebook.", async () =>
    (await import("../notebook/steps")).openStepsInNotebook(),
  );

/** The Workbench, with its ways into the lessons and the notebook. */
export function WorkbenchTab(): JSX.Element {
  const { lesson, steps } = doc.value;
  return (
    <Workbench
      exercise={lesson && <Exercise id={lesson} />}
      aside={!lesson && !embedded && <Questions />}
      onward={
        steps.length > 0 &&
        !embedded && (
          <p class="onward muted">
            Prefer to write Python?{" "}
            <button type="button" class="link" onClick={openInNotebook}>
              Open in Notebook
            </button>
          </p>
        )
      }
    />
  );
}
