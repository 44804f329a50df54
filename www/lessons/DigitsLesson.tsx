import type { JSX } from "preact";
import { tab } from "../ui/view";
import { DIGITS } from "./digits";

export const ADDRESS = `#lesson=${DIGITS.lesson}&tab=Notebook`;

/** The last item of the list of lessons. */
export function DigitsLesson(): JSX.Element {
  return (
    <li>
      <a
        class="lesson-card card"
        href={ADDRESS}
        onClick={() => {
          // The lesson may be open already, and then the address does not change.
          if (location.hash === ADDRESS) tab.value = "Notebook";
        }}
      >
        <span class="eyebrow">In Python, with Keras</span>
        <h3>{DIGITS.title}</h3>
        <span class="muted">Train a network to read handwriting, and watch it learn.</span>
      </a>
    </li>
  );
}
