import type { JSX } from "preact";
import { Prose } from "../ui/Prose";

const QUESTIONS = {
  "set-shape": "Why does `set_shape` refuse what `reshape` allows?",
  casting: "Which of my values did a cast change?",
  ranks: "What does one frame of a rank-4 video look like?",
  handles: "Why did assigning through one handle change another?",
};

/** The way from a first visit into the lessons. */
export function Questions(): JSX.Element {
  return (
    <nav class="questions" aria-label="Questions that a lesson answers">
      <h3>Came with a question?</h3>
      <ul>
        {Object.entries(QUESTIONS).map(([lesson, question]) => (
          <li key={lesson}>
            <a href={`#lesson=${lesson}`}>
              <Prose text={question} />
            </a>
          </li>
        ))}
      </ul>
    </nav>
  );
}
