// TeX as MathML. This file, Temml and the font are downloaded only for a text that has a formula.
import temml from "temml";
import "temml/dist/Temml-Local.css";
import { messageOf } from "../../common/problems";
import { opening } from "../../document/store";
import type { Formula } from "./setAside";
import "./maths.css";

const DISPLAY_ONLY = /\\begin\{(align|equation|gather|multline)\*?\}|\\tag\b/;

/** As in Jupyter, a command that one formula defines serves the rest of the notebook. */
let macros: Record<string, unknown> = {};
opening.subscribe(() => {
  macros = {};
});

/** What MathJax, which notebooks are written for, takes and Temml does not. */
const adapted = (tex: string): string =>
  tex
    .replace(/\\(begin|end)\{eqnarray(\*?)\}/g, "\\$1{align$2}")
    .replace(/\\DeclareMathOperator(\*?)\s*\{(\\\w+)\}\s*\{([^{}]*)\}/g, "\\def$2{\\operatorname$1{$3}}")
    .replace(/\\(?:re)?newcommand\*?\s*\{?(\\[a-zA-Z]+)\}?\s*(?:\[(\d)\])?\s*(?=\{)/g, (_, name, count = 0) =>
      [`\\def${name}`, ...Array.from({ length: Number(count) }, (_, at) => at + 1)].join("#"),
    )
    .replace(/\\require\{\w+\}/g, "")
    .replace(/\\(?:eq)?ref\{([^{}]*)\}/g, "\\text{($1)}")
    .replace(/\\[mh]box\b/g, "\\text")
    .replace(/\\text[a-z]*\{[^{}$]*\}/g, (text) => text.replace(/(?<!\\)[_&#%]/g, "\\$&"));

/** A formula that cannot be read stays as it was typed, with the cause. */
export function typeset(place: HTMLElement, { tex, isBlock }: Formula): void {
  const source = adapted(tex);
  const drawn = document.createElement("span");
  try {
    temml.render(source, drawn, {
      displayMode: isBlock || DISPLAY_ONLY.test(source),
      throwOnError: true,
      macros: { ...macros },
      maxSize: [50, 500],
    });
    if (source.includes("\\def")) Object.assign(macros, temml.definePreamble(source));
  } catch (error) {
    place.classList.add("unread");
    place.title = messageOf(error);
    return;
  }
  for (const element of drawn.querySelectorAll("[id], [href]"))
    for (const name of ["id", "href"]) element.removeAttribute(name);
  place.replaceChildren(...drawn.childNodes);
}
