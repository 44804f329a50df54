import type { JSX } from "preact";
import { Icon } from "../ui/Icon";
import { tab } from "../ui/view";
import { DigitsLesson } from "./DigitsLesson";
import { LESSONS } from "./index";
import { doneLessons } from "./progress";

export function Lessons(): JSX.Element {
  const done = doneLessons();
  return (
    <section class="lessons">
      <h2>Lessons</h2>
      <p>
        Each takes a few minutes: a live document to change, and a small exercise. Your own work stays saved,
        under Open.
      </p>
      <ol class="lesson-list">
        {LESSONS.map(({ id, title, summary }, at) => (
          <li key={id}>
            <a
              class="lesson-card card"
              href={`#lesson=${id}`}
              onClick={() => {
                // The lesson may be open already, and then the address does not change.
                if (location.hash === `#lesson=${id}`) tab.value = "Workbench";
              }}
            >
              <span class="eyebrow">
                Lesson {at + 1}
                {done.includes(id) && (
                  <>
                    <Icon name="check" /> done
                  </>
                )}
              </span>
              <h3>{title}</h3>
              <span class="muted">{summary}</span>
            </a>
          </li>
        ))}
        <DigitsLesson />
      </ol>
      <footer>
        <a href="licences.txt" target="_blank" rel="noopener">
          Licences of the software and data in this site
        </a>
      </footer>
    </section>
  );
}
