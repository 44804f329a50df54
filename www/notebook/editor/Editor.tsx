import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Extension, Prec } from "@codemirror/state";
import { type Command, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell } from "../../document/format";
import { type Afterwards, change, focusNeighbour, focusRequest } from "../cells";
import { liveCompletion } from "./completion";
import { hideSignature, signatureHelp } from "./signature";
import { theme } from "./theme";

const FOR_CODE: Extension = [
  python(),
  pythonLanguage.data.of({ autocomplete: liveCompletion }),
  lineNumbers(),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  signatureHelp,
  keymap.of([...closeBracketsKeymap, { key: "Tab", run: acceptCompletion }, indentWithTab]),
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
        cell.kind === "code" ? FOR_CODE : [],
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        theme,
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) change(cell.id, { source: state.doc.toString() });
        }),
      ],
    });
    editor.current = view;
    const stopListening = focusRequest.subscribe((request) => {
      if (request?.id !== cell.id) return;
      view.focus();
      host.current?.scrollIntoView({ block: "nearest" });
    });
    return () => {
      stopListening();
      view.destroy();
    };
  }, []);

  // A fix changes the cell from outside.
  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    const insert = view.state.toText(cell.source);
    if (!insert.eq(view.state.doc))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  }, [cell.source]);

  useLayoutEffect(() => editor.current?.contentDOM.setAttribute("aria-label", label), [label]);

  return <div class="cell-editor" ref={host} />;
}
