import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { counted, grouped } from "../common/words";
import { sizeOf } from "../tensors/layout";
import type { Subject } from "../tensors/source";
import { Shape } from "../ui/Shape";
import type { Model } from "./python/protocol";
import "./model.css";

interface Props {
  model: Model;
  inspect: (weight: Subject) => JSX.Element;
}

/** The name of a weight alone, such as `kernel`, would not say whose it is. */
const withPath = (weight: Subject): Subject => ({
  ...weight,
  name: weight.facts?.find(([label]) => label === "path")?.[1] ?? weight.name,
  facts: weight.facts?.filter(([label]) => label !== "path"),
});

/** A Keras model or layer as its layers. A weight opens in their place. */
export function ModelView({ model, inspect }: Props): JSX.Element {
  const [opened, setOpened] = useState<{ model: Model; weight: Subject; isShown: boolean }>();
  const last = opened?.model === model ? opened : undefined;
  const focused = useRef<HTMLButtonElement>(null);
  // The button that was pressed is gone, so the keyboard goes to the one that leads back.
  useEffect(() => focused.current?.focus(), [last]);

  if (last?.isShown)
    return (
      <div>
        <button
          ref={focused}
          type="button"
          class="quiet model-back"
          onClick={() => setOpened({ ...last, isShown: false })}
        >
          ← The layers of <code>{model.name}</code>
        </button>
        {inspect(last.weight)}
      </div>
    );

  const [whole, ...inner] = model.layers;
  const rows = whole.weights.length > 0 || inner.length === 0 ? model.layers : inner;
  return (
    <div class="inspector">
      <div class="inspector-head">
        <strong class="inspector-name">{model.name}</strong>
        <span class="dtype">{model.kind}</span>
        <span class="muted">
          {counted(model.parameters, "parameter")} · {grouped(model.trainable)} trainable
        </span>
      </div>
      {!model.isBuilt && <p class="muted">It gets its shapes and weights when it first sees an input.</p>}
      <ol class="model-layers" aria-label={`Layers of ${model.name}`}>
        {rows.map(({ name, kind, depth, outputs, weights }, place) => (
          <li key={place} style={{ marginLeft: `${Math.min(depth - rows[0].depth, 4)}rem` }}>
            <div class="actions">
              <strong>{kind}</strong>
              <code class="muted">{name}</code>
              {outputs.length > 0 && (
                <span class="actions model-outputs">
                  <span class="muted">gives</span>
                  {outputs.map((shape, at) => (
                    <Shape key={at} shape={shape} />
                  ))}
                </span>
              )}
            </div>
            {weights.length > 0 && (
              <div class="actions">
                {weights.map((weight) => (
                  <button
                    key={weight.tensor.id}
                    ref={weight.tensor.id === last?.weight.tensor.id ? focused : undefined}
                    type="button"
                    class="cell-subject"
                    title={counted(sizeOf(weight.tensor.shape), "value")}
                    onClick={() => setOpened({ model, weight: withPath(weight), isShown: true })}
                  >
                    <span class="visually-hidden">Inspect</span>
                    <code>{weight.name}</code>
                    <Shape shape={weight.tensor.shape} />
                  </button>
                ))}
              </div>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
