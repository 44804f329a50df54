import type { JSX } from "preact";
import { listed } from "../../common/words";
import type { Display, Output, Stream } from "../../document/outputs";
import { lazy } from "../../ui/lazy";
import { Markup } from "../markup/lazyMarkup";
import { CURVES } from "./curveData";
import { Figure } from "./Figure";
import { Coloured, Printed } from "./Printed";
import { PICTURE_TYPES } from "./pictures";

const Curves = lazy(async () => (await import("./Curves")).Curves);

function DisplayView({ display }: { display: Display }): JSX.Element {
  const { data } = display;
  if (CURVES in data) return <Curves data={data[CURVES]} />;
  const picture = Object.keys(PICTURE_TYPES).find((type) => type in data);
  if (picture) return <Figure display={display} type={picture} />;
  if ("text/html" in data) return <Markup text={String(data["text/html"])} language="html" />;
  const markdown = data["text/markdown"] ?? data["text/latex"];
  if (markdown !== undefined) return <Markup text={String(markdown)} language="markdown" />;
  const skipped = Object.keys(data).filter((type) => type !== "text/plain" && type !== "application/json");
  const text =
    "application/json" in data ? JSON.stringify(data["application/json"], null, 2) : data["text/plain"];
  return (
    <>
      {!!text && (
        <pre class={display.output_type === "execute_result" ? "cell-value" : "cell-displayed"}>
          <Coloured text={String(text)} />
        </pre>
      )}
      {skipped.length > 0 && <p class="muted">The notebook cannot show output of type {listed(skipped)}.</p>}
    </>
  );
}

/** Streams that follow one another share a box. */
function grouped(outputs: Output[]): (Stream[] | Exclude<Output, Stream>)[] {
  const groups: ReturnType<typeof grouped> = [];
  for (const output of outputs) {
    const last = groups.at(-1);
    if (output.output_type !== "stream") groups.push(output);
    else if (Array.isArray(last)) last.push(output);
    else groups.push([output]);
  }
  return groups;
}

/** Each keeps its place's element, so that a picture that is drawn anew does not flicker. */
export function OutputViews({ outputs, isGrowing }: { outputs: Output[]; isGrowing: boolean }): JSX.Element {
  return (
    <>
      {grouped(outputs).map((group, place) =>
        Array.isArray(group) ? (
          <Printed key={place} streams={group} isGrowing={isGrowing} />
        ) : group.output_type === "error" ? (
          <pre key={place} class="cell-earlier-error">
            <Coloured text={group.traceback.join("\n") || `${group.ename}: ${group.evalue}`} />
          </pre>
        ) : (
          <DisplayView key={place} display={group} />
        ),
      )}
    </>
  );
}
