import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Cell } from "../document/format";
import { followButton } from "../ui/focus";
import { IconButton } from "../ui/Icon";
import { CellOutput } from "./CellOutput";
import { TagChoices, Verdict } from "./Checks";
import { type Afterwards, focusRequest, insert, move, remove, runCell } from "./cells";
import { Editor } from "./editor/Editor";
import { LoadingBundle } from "./LoadingBundle";
import { CellText } from "./markup/CellText";
import { runOf } from "./runs";
import { isCheck } from "./tags";

interface Props {
  cell: Cell;
  index: number;
  isLast: boolean;
}

function Tools({ cell, index, isLast, children }: Props & { children?: ComponentChildren }): JSX.Element {
  const name = `cell ${index + 1}`;
  const moveBy =
    (by: -1 | 1) =>
    (event: Event): void => {
      move(cell.id, by);
      followButton(event);
    };
  return (
    <div class="cell-tools">
      {children}
      <IconButton icon="up" label={`Move ${name} up`} disabled={index === 0} onClick={moveBy(-1)} />
      <IconButton icon="down" label={`Move ${name} down`} disabled={isLast} onClick={moveBy(1)} />
      <IconButton icon="add" label={`Add a cell below ${name}`} onClick={() => insert(index + 1)} />
      <IconButton icon="close" label={`Remove ${name}`} onClick={() => remove(cell.id)} />
    </div>
  );
}

/** Takes the focus itself where the keyboard is not wanted in the cell's text. */
function Frame({
  id,
  isCard,
  children,
}: {
  id: string;
  isCard: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const item = useRef<HTMLLIElement>(null);
  useEffect(
    () =>
      focusRequest.subscribe((request) => {
        if (request?.id !== id || !request.on) return;
        if (request.on === "cell") item.current?.focus({ preventScroll: true });
        item.current?.scrollIntoView({ block: "nearest" });
      }),
    [],
  );
  return (
    <li ref={item} class={isCard ? "notebook-cell card" : "notebook-cell"} tabIndex={-1}>
      {children}
    </li>
  );
}

function CodeCell(props: Props): JSX.Element {
  const { cell, index } = props;
  const run = runOf(cell.id).value;
  const [showsTags, setShowsTags] = useState(false);
  const busy = run.state === "queued" || run.state === "running";
  return (
    <Frame id={cell.id} isCard>
      <div class="cell-gutter">
        <IconButton icon="play" label={`Run cell ${index + 1}`} onClick={() => runCell(cell.id, "stay")} />
        <span class="cell-number">[{busy ? "*" : (run.number ?? " ")}]</span>
      </div>
      <Editor
        cell={cell}
        label={`Code of cell ${index + 1}`}
        onRun={(afterwards) => runCell(cell.id, afterwards)}
      />
      <Tools {...props}>
        <IconButton
          icon="more"
          label={`Options of cell ${index + 1}`}
          aria-expanded={showsTags}
          onClick={() => setShowsTags(!showsTags)}
        />
      </Tools>
      {showsTags && <TagChoices cell={cell} />}
      {isCheck(cell) && <Verdict cell={cell} />}
      {run.state === "running" && <LoadingBundle />}
      <CellOutput cell={cell} run={run} />
    </Frame>
  );
}

function TextCell(props: Props): JSX.Element {
  const { cell, index } = props;
  const [editing, setEditing] = useState(cell.source === "");
  const button = useRef<HTMLButtonElement>(null);
  useEffect(
    () =>
      focusRequest.subscribe(
        (request) => !editing && request?.id === cell.id && !request.on && button.current?.focus(),
      ),
    [editing],
  );

  const edit = (): void => {
    setEditing(true);
    focusRequest.value = { id: cell.id };
  };
  const finish = (afterwards: Afterwards): void => {
    setEditing(false);
    runCell(cell.id, afterwards);
  };
  const passOn = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    finish("next");
  };
  return (
    <Frame id={cell.id} isCard={editing}>
      <div class="cell-gutter">
        <button
          ref={button}
          type="button"
          class="quiet"
          aria-label={`${editing ? "Done with" : "Edit"} the text of cell ${index + 1}`}
          onClick={editing ? () => finish("stay") : edit}
          onKeyDown={passOn}
        >
          {editing ? "Done" : "Edit"}
        </button>
      </div>
      {editing ? (
        <Editor cell={cell} label={`Text of cell ${index + 1}`} onRun={finish} />
      ) : (
        <CellText cell={cell} />
      )}
      <Tools {...props} />
    </Frame>
  );
}

export const CellView = (props: Props): JSX.Element =>
  props.cell.kind === "code" ? <CodeCell {...props} /> : <TextCell {...props} />;
