import type { ComponentChildren, ComponentType, JSX } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { messageOf } from "../common/problems";
import { byteSize, counted } from "../common/words";
import { elementBytes, firstViewpoint, imageLayout, isComplex, isNumeric, sizeOf } from "../tensors/layout";
import type { Subject, TensorSource, Viewpoint } from "../tensors/source";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { attempt } from "../ui/notices";
import { Shape } from "../ui/Shape";
import { Tabs } from "../ui/Tabs";
import { useAnswer } from "../ui/useAnswer";
import { Facts } from "./Facts";
import { Surprise } from "./Surprise";
import type { ViewProps } from "./views/props";
import { Table } from "./views/Table";

interface View {
  applies: (subject: Subject) => boolean;
  Component: ComponentType<ViewProps>;
}

const SMALLEST_PICTURE = 8;

const hasNumbers = ({ tensor }: Subject): boolean => isNumeric(tensor.dtype) && sizeOf(tensor.shape) > 0;
const hasReals = (subject: Subject): boolean => hasNumbers(subject) && !isComplex(subject.tensor.dtype);
const hasSeveral = (subject: Subject): boolean => hasNumbers(subject) && sizeOf(subject.tensor.shape) > 1;

const VIEWS: Record<string, View> = {
  Table: { applies: () => true, Component: Table },
  "Made from": {
    applies: (subject) => !!subject.combinedFrom,
    Component: lazy(async () => (await import("./views/MadeFrom")).MadeFrom),
  },
  Changes: {
    applies: (subject) => hasNumbers(subject) && !!subject.castFrom,
    Component: lazy(async () => (await import("./views/Changes")).Changes),
  },
  Moves: {
    applies: (subject) => !!subject.movedFrom,
    Component: lazy(async () => (await import("./views/Moves")).Moves),
  },
  History: {
    applies: (subject) => !!subject.history,
    Component: lazy(async () => (await import("./views/History")).History),
  },
  Heatmap: { applies: hasSeveral, Component: lazy(async () => (await import("./views/Heatmap")).Heatmap) },
  Histogram: {
    applies: hasSeveral,
    Component: lazy(async () => (await import("./views/Histogram")).Histogram),
  },
  Image: {
    applies: (subject) => hasReals(subject) && !!imageLayout(subject.tensor.shape),
    Component: lazy(async () => (await import("./views/Picture")).Picture),
  },
  Bits: { applies: hasNumbers, Component: lazy(async () => (await import("./views/Bits")).BitsView) },
  Printed: { applies: () => true, Component: Printed },
};

/** The other views would show a composite's values alone, as if they were all of it. */
const COMPOSITE_VIEWS: Record<string, View> = {
  Rows: {
    applies: ({ composite }) => composite?.kind === "ragged",
    Component: lazy(async () => (await import("./views/Ragged")).Ragged),
  },
  Grid: {
    applies: ({ composite }) => composite?.kind === "sparse",
    Component: lazy(async () => (await import("./views/Sparse")).Sparse),
  },
  Printed: VIEWS.Printed,
};

function Printed({ subject, source }: ViewProps): JSX.Element {
  const text = useAnswer(async () => subject.printed ?? source("printed", subject.tensor), [subject]);
  return <pre class="printed">{text}</pre>;
}

function firstView({ tensor: { shape } }: Subject): string {
  const image = shape.length > 2 && imageLayout(shape);
  return image && Math.min(image.height, image.width) >= SMALLEST_PICTURE ? "Image" : "Table";
}

/** What the user chose, as far as it still fits a tensor whose shape may have changed since. */
function fitted(chosen: Viewpoint | undefined, shape: number[]): Viewpoint {
  if (chosen?.position.length !== shape.length) return firstViewpoint(shape);
  return {
    ...chosen,
    position: chosen.position.map((at, axis) => Math.max(0, Math.min(at, shape[axis] - 1))),
  };
}

function Boundary({
  subject,
  children,
}: {
  subject: Subject;
  children: ComponentChildren;
}): ComponentChildren {
  const [error, retry] = useErrorBoundary();
  useEffect(() => error && retry(), [subject.tensor.id]);
  return error ? <p class="empty">This view could not be drawn. {messageOf(error)}</p> : children;
}

interface Props {
  subject: Subject;
  source: TensorSource;
  /** The view to show, if it applies to this subject. */
  view?: string;
  onView: (view: string) => void;
}

export function Inspector({ subject, source, view, onView }: Props): JSX.Element {
  const [chosen, setChosen] = useState<Viewpoint>();
  const { name, tensor, facts, composite } = subject;
  const views = composite ? COMPOSITE_VIEWS : VIEWS;
  const shape = composite ? composite.shape : tensor.shape;

  const names = Object.keys(views).filter((candidate) => views[candidate].applies(subject));
  const shown = [view, firstView(subject)].find((it) => it && names.includes(it)) ?? names[0];
  const { Component } = views[shown];
  const size = sizeOf(tensor.shape);
  const width = elementBytes(tensor.dtype);

  const saveAs = (format: "csv" | "npy"): Promise<void> =>
    attempt(`${name} could not be saved.`, async () =>
      (await import("./saveTensor")).saveTensor(subject, source, format),
    );

  return (
    <div class="inspector">
      <div class="inspector-head">
        <strong class="inspector-name">{name}</strong>
        <span class="dtype">{tensor.dtype}</span>
        <Shape shape={shape} />
        <span class="muted">
          {composite && `${composite.kind} · `}rank {shape?.length} · {counted(size, "value")}
          {width && !composite && ` · ${byteSize(size * width)}`}
        </span>
      </div>
      {subject.replacedBy && (
        <Surprise
          text={`This is an old value. A later ${subject.replacedBy} replaced it.`}
          view={shown === "History" ? undefined : "History"}
          onShow={onView}
        />
      )}
      {facts && <Facts facts={facts} />}
      <Tabs label={`Views of ${name}`} choices={names} value={shown} onChange={onView} />
      <div class="inspector-view" role="tabpanel" aria-label={`${shown} of ${name}`}>
        <Boundary key={shown} subject={subject}>
          <Component
            subject={subject}
            source={source}
            viewpoint={fitted(chosen, tensor.shape)}
            onViewpoint={setChosen}
          />
        </Boundary>
      </div>
      <div class="inspector-foot">
        {(composite ? [] : (["csv", "npy"] as const)).map((format) => (
          <button key={format} type="button" class="quiet" onClick={() => saveAs(format)}>
            <Icon name="save" /> Save as .{format}
          </button>
        ))}
      </div>
    </div>
  );
}
