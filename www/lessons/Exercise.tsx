import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { doc } from "../document/store";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import { useAnswer } from "../ui/useAnswer";
import { embedded } from "../ui/view";
import { results, source } from "../workbench/engine";
import { ADDRESS as DIGITS_ADDRESS } from "./DigitsLesson";
import { DIGITS } from "./digits";
import { LESSONS } from "./index";
import { shortfall } from "./lesson";
import { markDone } from "./progress";
import { showSolution } from "./solution";

export function Exercise({ id }: { id: string }): JSX.Element | null {
  const position = LESSONS.findIndex((lesson) => lesson.id === id);
  const exercise = LESSONS[position]?.exercise;
  const next = LESSONS[position + 1];
  const wrong = useAnswer(
    async () =>
      exercise && shortfall(exercise, doc.peek().steps, results.peek(), source).catch(() => undefined),
    [id, results.value],
  );
  const right = wrong === null;
  useEffect(() => {
    if (right && !embedded) markDone(id);
  }, [right]);

  if (!exercise) return null;
  return (
    <section class={right ? "exercise solved" : "exercise"} aria-label="Exercise">
      <h3>Your turn</h3>
      <p>
        <Prose text={exercise.task} />
      </p>
      <p class="verdict" role="status">
        {right && <Icon name="check" />}
        <span>
          <Prose text={right ? "That's it." : wrong ? `Not yet: ${wrong}` : ""} />
        </span>
      </p>
      <div class="actions">
        {!right && (
          <button type="button" onClick={() => showSolution(LESSONS[position])}>
            Show the solution
          </button>
        )}
        {!embedded && (
          <a class={right ? "button primary" : undefined} href={next ? `#lesson=${next.id}` : DIGITS_ADDRESS}>
            Next: {(next ?? DIGITS).title}
          </a>
        )}
      </div>
    </section>
  );
}
