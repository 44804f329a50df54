// Text cells, and outputs in Markdown, LaTeX or HTML.
import { Parser } from "marked";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { notify } from "../../ui/notices";
import { LONGEST_MARKDOWN, tokensOf } from "./markdownTokens";
import { sanitized } from "./sanitize";
import { FORMULA_MARK, type Formula, type Pictures, withoutFormulas, withoutPictures } from "./setAside";

/** The page's own thread parses it. Pictures do not count. */
const LONGEST_HTML = 1_000_000;

const NO_MATHS = "Formulas show as they were typed, since a part of the page could not be downloaded.";

/** Puts each formula back where its mark is: as typed in code, and to be typeset elsewhere. */
function placeFormulas(root: DocumentFragment, formulas: Formula[]): [HTMLElement, Formula][] {
  const places: [HTMLElement, Formula][] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const text of texts) {
    const pieces = text.data.split(FORMULA_MARK).map((piece, at) => {
      const formula = at % 2 === 1 && formulas[Number(piece)];
      if (!formula) return piece;
      if (text.parentElement?.closest("code, pre")) return formula.source;
      const place = document.createElement("span");
      place.className = formula.isBlock ? "formula block" : "formula";
      place.textContent = formula.source;
      places.push([place, formula]);
      return place;
    });
    if (pieces.length > 1) text.replaceWith(...pieces);
  }
  return places;
}

function fromMarkdown(typed: string, pictures: Pictures): Node {
  const { text, formulas } =
    typed.length > LONGEST_MARKDOWN ? { text: typed, formulas: [] } : withoutFormulas(typed);
  const root = sanitized(Parser.parse(tokensOf(text)), pictures);
  const places = placeFormulas(root, formulas);
  if (places.length > 0) {
    import("./maths").then(
      ({ typeset }) => {
        for (const [place, formula] of places) typeset(place, formula);
      },
      () => notify(NO_MATHS),
    );
  }
  return root;
}

const fromHtml = (html: string, pictures: Pictures): Node | string =>
  html.length > LONGEST_HTML
    ? "This HTML is too long to show. An export has all of it."
    : sanitized(html, pictures);

interface Props {
  text: string;
  language: "markdown" | "html";
  attached?: Pictures;
}

export function Markup({ text, language, attached }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const pictures: Pictures = new Map(attached);
    const read = language === "html" ? fromHtml : fromMarkdown;
    box.current?.replaceChildren(read(withoutPictures(text, pictures), pictures));
  }, [text, language, attached]);
  return <div ref={box} class={`markup ${language}`} />;
}
