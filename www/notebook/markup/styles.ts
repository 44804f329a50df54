// The part of an author's `style` that is obeyed. None of it takes an address or leaves the flow of the text.
import { inkOn, readable } from "../outputs/colours";

const HARMLESS =
  /^(display|float|clear|(max-)?width|height|(row|column)-gap|justify-content|align-items|flex-.*|line-height|text-(align|decoration-line)|vertical-align|font-(family|size|style|weight)|(margin|padding)-.*|border-.*(color|style|radius)|border-(top|right|bottom|left)-width)$/;

/** Ancestors come first. The policy refuses the `style` attribute, but not the object. */
export function applyStyle(element: HTMLElement, css: string): void {
  const { style: wanted } = document.createElement("span");
  wanted.cssText = css;
  for (const name of wanted)
    if (HARMLESS.test(name)) element.style.setProperty(name, wanted.getPropertyValue(name));

  const { color, backgroundColor } = wanted;
  element.style.backgroundColor = backgroundColor;
  if (/^(rgb\(|(?!transparent|initial|inherit|unset|currentcolor)[a-z]+$)/.test(backgroundColor)) {
    element.classList.add("own-ground");
    element.style.color = inkOn(backgroundColor);
  }
  if (color) element.style.color = element.closest(".own-ground") ? color : readable(color);
}
