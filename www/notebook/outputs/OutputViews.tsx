import type { JSX } from "preact";
import type { Display, Output, Stream } from "../../document/outputs";
import { Figure } from "./Figure";
import { Coloured, Printed } from "./Printed";
import { PICTURE_TYPES } from "./pictures";

function DisplayView({ display }: { display: Display }): JSX.Element {
  const { data } = display;
  const picture = Object.keys(PICTURE_TYPES).find((type) => type in data);
  if (picture) return <Figure display={display} type={picture} />;
  return (
    <pre class={display.output_type === "execute_result" ? "cell-value" : "cell-displayed"}>
      <Coloured text={String(data["text/plain"] ?? "")} />
    </pre>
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
