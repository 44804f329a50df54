import type { CSSProperties, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Stream } from "../../document/outputs";
import { colourOf, restyled } from "./ansi";
import { inkOn, readable } from "./colours";
import { MOST_PRINTED } from "./list";
import { Terminal } from "./terminal";

/** Tables and bars are drawn with these. */
const DRAWING = /[\u2500-\u259f]/;
/** A table falls apart if its lines wrap. Keras's bar does not, and the metrics after it must stay in sight. */
const TABLE = /[\u2500\u2502-\u259f]/;

const CONTROL = /[^\P{Cc}\n\t]/u;

function cssOf(parameters: string): CSSProperties {
  const { color, background, weight, slant, line } = restyled({}, parameters);
  const backgroundColor = background && colourOf(background);
  return {
    color: backgroundColor ? inkOn(backgroundColor) : color && readable(colourOf(color)),
    backgroundColor,
    fontWeight: weight === "1" ? "bold" : undefined,
    opacity: weight === "2" ? 0.8 : undefined,
    fontStyle: slant && "italic",
    textDecoration: line && (line === "4" ? "underline" : "line-through"),
  };
}

/** Text from a file may still hold every redraw of a progress bar. */
export function Coloured({ text }: { text: string }): JSX.Element {
  return useMemo(() => {
    if (text.length <= MOST_PRINTED && !CONTROL.test(text)) return <>{text}</>;
    const terminal = new Terminal();
    const isWhole = terminal.write(text, MOST_PRINTED);
    return (
      <>
        {terminal.spans.map(({ text, style }, place) =>
          style ? (
            <span key={place} style={cssOf(style)}>
              {text}
            </span>
          ) : (
            text
          ),
        )}
        {!isWhole && "\n… The rest is too long to show. An export has all of it."}
      </>
    );
  }, [text]);
}

/** While it grows it shows its end, unless the user has scrolled away from there. */
export function Printed({ streams, isGrowing }: { streams: Stream[]; isGrowing: boolean }): JSX.Element {
  const box = useRef<HTMLPreElement>(null);
  const follows = useRef(isGrowing);
  useLayoutEffect(() => {
    if (follows.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [streams.length, streams.at(-1)?.text]);
  const has = (marks: RegExp): boolean => streams.some(({ text }) => marks.test(text));
  return (
    <pre
      ref={box}
      class={`cell-printed${has(DRAWING) ? " drawn" : ""}${has(TABLE) ? " unwrapped" : ""}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        follows.current = scrollHeight - scrollTop - clientHeight < 20;
      }}
    >
      {streams.map(({ name, text }, place) => (
        <span key={place} class={name}>
          <Coloured text={text} />
        </span>
      ))}
    </pre>
  );
}
