import type { JSX } from "preact";
import { counted, shapeText } from "../common/words";
import type { Output } from "../engine/results";
import type { Subject } from "../tensors/source";
import { Shape } from "../ui/Shape";

interface Props {
  output: Output;
  /** Its name is shown, since it is not simply the step's. */
  named: boolean;
  onClick: () => void;
}

/** TensorFlow's text for a sparse tensor is three tensors long, so only the inspector has it. */
function CompositeFacts({
  tensor,
  printed,
  composite,
}: Subject & Required<Pick<Subject, "composite">>): JSX.Element {
  return (
    <>
      <span class="muted">{composite.kind}</span>
      <span class="dtype">{tensor.dtype}</span>
      <Shape shape={composite.shape} />
      {composite.kind === "sparse" ? (
        <span class="muted">stores {counted(tensor.shape[0], "value")}</span>
      ) : (
        <code>{printed}</code>
      )}
    </>
  );
}

export function OutputRow({ output, named, onClick }: Props): JSX.Element {
  const { name, dtype, shape, isVariable, preview, text, subject } = output;
  const actual = subject?.tensor.shape;
  return (
    <button type="button" class="output" onClick={onClick}>
      <span class="output-facts">
        <span class="visually-hidden">Inspect</span>
        <code class={named ? undefined : "visually-hidden"}>{name}</code>
        {isVariable && <span class="muted">variable</span>}
        {dtype && <span class="dtype">{dtype}</span>}
        {shape !== undefined && <Shape shape={shape} />}
        {actual && shape !== undefined && dtype !== "resource" && shapeText(actual) !== shapeText(shape) && (
          <>
            <span class="muted">when run</span> <Shape shape={actual} />
          </>
        )}
        {subject?.replacedBy && <span class="muted">changed later</span>}
        {subject?.composite ? (
          <CompositeFacts {...subject} composite={subject.composite} />
        ) : (
          !dtype && <code>{text}</code>
        )}
      </span>
      {preview && (
        <span class="preview" style={{ "--columns": preview[0].length }}>
          {preview.flat().map((cell, index) => (
            <span key={index}>{cell} </span>
          ))}
        </span>
      )}
    </button>
  );
}
