import type { JSX } from "preact";
import { doc } from "../document/store";
import { Backward } from "../inspector/backward/lazyBackward";
import { Facts } from "../inspector/Facts";
import { Inspector } from "../inspector/Inspector";
import { Prose } from "../ui/Prose";
import { Shape } from "../ui/Shape";
import { select, selection } from "./edits";
import { catalog, generation, results, source } from "./engine";

export function Inspection(): JSX.Element {
  const id = selection.value?.id ?? "";
  const pass = results.value.get(id)?.backward;
  return (
    <>
      {pass && <Backward key={`${generation.value} ${id}`} pass={pass} source={source} />}
      <Values />
    </>
  );
}

/** The selected step's result, or as much as is known of it. */
function Values(): JSX.Element {
  const chosen = selection.value;
  const step = doc.value.steps.find(({ id }) => id === chosen?.id);
  const result = step && results.value.get(step.id);
  const output = result?.outputs[chosen?.output ?? 0] ?? result?.outputs[0];
  if (!step || !result) return <p class="empty">Choose a step to see its values here.</p>;

  if (output?.subject) {
    return (
      <Inspector
        key={`${generation.value} ${step.id}`}
        subject={output.subject}
        source={source}
        view={chosen?.view ?? step.view}
        onView={(view) => select(step.id, { view })}
      />
    );
  }
  const why = result.failure
    ? "This step fails, so it has no values. The step itself shows why."
    : result.status;
  return (
    <div class="inspector valueless">
      <div class="inspector-head">
        <strong class="inspector-name">{output?.name ?? (step.name || step.op)}</strong>
        {output?.dtype && <span class="dtype">{output.dtype}</span>}
        {output?.shape !== undefined && <Shape shape={output.shape} />}
        {output?.shape && <span class="muted">rank {output.shape.length}</span>}
      </div>
      {output?.facts && <Facts facts={output.facts} />}
      {output?.text && <pre class="printed">{output.text}</pre>}
      <p class="muted">
        <Prose text={why ?? catalog.value?.get(step.op)?.summary ?? ""} />
      </p>
    </div>
  );
}
