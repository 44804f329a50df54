import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  moveCompletionSelection,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { Annotation, type Extension, Prec } from "@codemirror/state";
import { type Command, EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell } from "../../document/format";
import { endTyping } from "../../document/history";
import { difference } from "../../ui/difference";
import { type Afterwards, change, focusNeighbour, focusRequest } from "../cells";
import { liveCompletion } from "./completion";
import { indentation } from "./indentation";
import { takesPictures } from "./pictures";
import { hideSignature, signatureHelp } from "./signature";
import { theme } from "./theme";

/** Marks a change that the document already has: a fix, an undo or a redo. */
const fromDocument = Annotation.define<true>();

/** Tab asks for a completion, so it takes the first when none is chosen. */
const completeWithTab: Command = (view) =>
  (selectedCompletionIndex(view.state) !== null || moveCompletionSelection(true)(view)) &&
  acceptCompletion(view);

// Nothing but indents is typed for the user: a bracket closed for them is doubled when they close it on a later line.
const FOR_CODE: Extension = [
  python(),
  pythonLanguage.data.of({ autocomplete: liveCompletion }),
  lineNumbers(),
  indentUnit.of("    "),
  indentation,
  indentOnInput(),
  bracketMatching(),
  // With none chosen, Enter breaks the line.
  autocompletion({ icons: false, selectOnOpen: false }),
  signatureHelp,
  keymap.of([{ key: "Tab", run: completeWithTab }, indentWithTab]),
];

interface Props {
  cell: Cell;
  label: string;
  onRun: (afterwards: Afterwards) => void;
}

function cellKeys(id: string, onRun: Props["onRun"]): Extension {
  const runs =
    (afterwards: Afterwards): Command =>
    (view) => {
      closeCompletion(view);
      hideSignature(view);
      endTyping();
      onRun(afterwards);
      return true;
    };
  const leaves =
    (by: -1 | 1): Command =>
    ({ state }) => {
      const { head, empty } = state.selection.main;
      return empty && head === (by < 0 ? 0 : state.doc.length) && focusNeighbour(id, by);
    };
  const running = [
    { key: "Shift-Enter", run: runs("next") },
    { key: "Mod-Enter", run: runs("stay") },
    { key: "Ctrl-Enter", run: runs("stay") },
    { key: "Alt-Enter", run: runs("insert") },
  ];
  const moving = [
    { key: "ArrowUp", run: leaves(-1) },
    { key: "ArrowDown", run: leaves(1) },
  ];
  return [Prec.highest(keymap.of(running)), Prec.high(keymap.of(moving))];
}

function passOn(id: string, { docChanged, startState, state, transactions }: ViewUpdate): void {
  if (!docChanged || transactions.some((transaction) => transaction.annotation(fromDocument))) return;
  if (!startState.selection.main.empty) endTyping();
  change(id, { source: state.doc.toString() }, true);
}

export function Editor({ cell, label, onRun }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);

  useLayoutEffect(() => {
    // In a shadow root CodeMirror adopts its styles. Elsewhere it writes a <style>, which our policy forbids.
    const root = (host.current as HTMLElement).attachShadow({ mode: "open" });
    const view = new EditorView({
      root,
      parent: root,
      doc: cell.source,
      extensions: [
        cellKeys(cell.id, onRun),
        cell.kind === "code" ? FOR_CODE : takesPictures,
        keymap.of(defaultKeymap),
        theme,
        EditorView.lineWrapping,
        EditorView.updateListener.of((update) => passOn(cell.id, update)),
      ],
    });
    editor.current = view;
    const stopListening = focusRequest.subscribe((request) => {
      if (request?.id !== cell.id || request.on) return;
      view.focus();
      host.current?.scrollIntoView({ block: "nearest" });
    });
    return () => {
      stopListening();
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    const [shown, wanted] = [view.state.doc.toString(), view.state.toText(cell.source).toString()];
    if (shown === wanted) return;
    const changes = difference(shown, wanted);
    const selection = { anchor: changes.from + changes.insert.length };
    view.dispatch({ changes, selection, annotations: fromDocument.of(true), scrollIntoView: view.hasFocus });
  }, [cell.source]);

  useLayoutEffect(() => editor.current?.contentDOM.setAttribute("aria-label", label), [label]);

  return <div class="cell-editor" ref={host} />;
}
