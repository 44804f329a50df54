// The controls that choose a plane and a cell, which several views share.
import type { JSX } from "preact";
import { grouped } from "../../common/words";
import { axisClass } from "../../ui/Shape";
import type { ViewProps } from "./props";

interface IndexProps extends Omit<ViewProps, "source"> {
  axis: number;
  label?: string;
}

export function IndexSlider({ subject, viewpoint, onViewpoint, axis, label }: IndexProps): JSX.Element {
  const name = label ?? `axis ${axis}`;
  const last = subject.tensor.shape[axis] - 1;
  const input = {
    min: 0,
    max: last,
    value: viewpoint.position[axis],
    onInput(event: Event): void {
      const at = (event.target as HTMLInputElement).valueAsNumber;
      if (Number.isInteger(at)) onViewpoint({ ...viewpoint, position: viewpoint.position.with(axis, at) });
    },
  };
  return (
    <span class={`index-slider ${axisClass(axis)}`}>
      <span class="axis-name">{name}</span>
      <input type="range" aria-label={name} {...input} />
      <input
        type="number"
        aria-label={`${name} index`}
        style={{ "--digits": String(last).length }}
        {...input}
      />
      <span class="muted">of 0 to {grouped(last)}</span>
    </span>
  );
}

/** Chooses the axes of the rows and the columns, and pages through the others. */
export function PlaneControls(props: ViewProps): JSX.Element | null {
  const { viewpoint, onViewpoint } = props;
  const { shape } = props.subject.tensor;
  if (shape.length < 2) return null;

  function choose(role: "rowAxis" | "columnAxis", axis: number): void {
    const other = role === "rowAxis" ? "columnAxis" : "rowAxis";
    onViewpoint({
      ...viewpoint,
      [role]: axis,
      ...(viewpoint[other] === axis && { [other]: viewpoint[role] }),
    });
  }
  return (
    <div class="controls">
      {(["rowAxis", "columnAxis"] as const).map((role) => (
        <label key={role} class={axisClass(viewpoint[role] ?? 0)}>
          <span class="axis-name">{role === "rowAxis" ? "Rows" : "Columns"}</span>
          <select
            value={viewpoint[role] ?? 0}
            onChange={(event) => choose(role, Number(event.currentTarget.value))}
          >
            {shape.map((_, axis) => (
              <option key={axis} value={axis}>
                axis {axis}
              </option>
            ))}
          </select>
        </label>
      ))}
      {shape.map(
        (size, axis) =>
          size > 1 &&
          axis !== viewpoint.rowAxis &&
          axis !== viewpoint.columnAxis && <IndexSlider key={axis} {...props} axis={axis} />,
      )}
    </div>
  );
}
