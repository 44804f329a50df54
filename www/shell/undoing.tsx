// Undo and Redo, as buttons and as keys. They act on the whole document, wherever the focus is.
import type { JSX } from "preact";
import { canRedo, canUndo, type Direction, endTyping } from "../document/history";
import { travel, travelled } from "../document/store";
import { IconButton } from "../ui/Icon";
import { historyKeyOf } from "../ui/keys";
import { embedded, tab } from "../ui/view";

const CARET_KEYS = /^(Arrow|Page|Home$|End$)/;
/** What the browser's own menus and gestures ask of a field. */
const HISTORY_INPUTS: Record<string, Direction | undefined> = { historyUndo: "undo", historyRedo: "redo" };

export function UndoButtons(): JSX.Element {
  return (
    <span class="undo-buttons">
      <IconButton icon="undo" label="Undo" disabled={!canUndo.value} onClick={() => travel("undo")} />
      <IconButton icon="redo" label="Redo" disabled={!canRedo.value} onClick={() => travel("redo")} />
    </span>
  );
}

/** The browser keeps one history for all fields, which knows nothing of steps. It is left only to dialogs. */
function takeOver(event: Event, direction: Direction): void {
  if (event.defaultPrevented || (event.target as Element).closest("dialog")) return;
  event.preventDefault();
  if (!document.querySelector("dialog[open]")) travel(direction, true);
}

function onKeyDown(event: KeyboardEvent): void {
  const direction = historyKeyOf(event);
  if (direction) takeOver(event, direction);
  else if (CARET_KEYS.test(event.key)) endTyping();
}

function onBeforeInput(event: InputEvent): void {
  const direction = HISTORY_INPUTS[event.inputType];
  const { selectionStart, selectionEnd } = event.target as HTMLInputElement;
  if (direction) takeOver(event, direction);
  else if (selectionStart !== selectionEnd && !event.isComposing) endTyping();
}

/** A change is never undone out of sight. */
function showTabOfChange(): void {
  if (!travelled.value || embedded) return;
  const { from, to } = travelled.value;
  if (from.cells !== to.cells || from.tf1 !== to.tf1) tab.value = "Notebook";
  else if (from.steps !== to.steps || from.mode !== to.mode || tab.peek() === "Lessons")
    tab.value = "Workbench";
}

export function startUndoing(): void {
  addEventListener("keydown", onKeyDown);
  addEventListener("beforeinput", onBeforeInput);
  for (const type of ["focusout", "pointerdown", "paste", "cut", "drop"])
    addEventListener(type, endTyping, { capture: true });
  travelled.subscribe(showTabOfChange);
}
