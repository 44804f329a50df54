// While the cursor is between a call's brackets, shows the parameters and marks the one being typed.
import { syntaxTree } from "@codemirror/language";
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type { Signature } from "../python/protocol";
import { idlePython } from "../session";

interface OpenCall {
  path: string;
  bracket: number;
  /** The argument at the cursor: its keyword, or else its position. */
  argument: string | number;
}

function callAtCursor(state: EditorState): OpenCall | undefined {
  const cursor = state.selection.main.head;
  let list: ReturnType<ReturnType<typeof syntaxTree>["resolveInner"]> | null = syntaxTree(state).resolveInner(
    cursor,
    -1,
  );
  while (list && !(list.name === "ArgList" && (cursor < list.to || list.lastChild?.name !== ")")))
    list = list.parent;
  if (!list?.prevSibling) return undefined;
  const path = state.sliceDoc(list.prevSibling.from, list.from);
  const commas = list.getChildren(",").filter((comma) => comma.to <= cursor);
  const keyword = /^\s*(\w+)\s*=(?!=)/.exec(state.sliceDoc(commas.at(-1)?.to ?? list.from + 1, cursor));
  return /^[\w.]+$/.test(path)
    ? { path, bracket: list.from, argument: keyword?.[1] ?? commas.length }
    : undefined;
}

function tooltipOf({ path, bracket, argument }: OpenCall, { parameters, summary }: Signature): Tooltip {
  const parts = parameters.flatMap((parameter, position) => {
    const isCurrent = argument === position || argument === parameter.split("=")[0];
    const element = Object.assign(document.createElement(isCurrent ? "b" : "span"), {
      textContent: parameter,
    });
    return position === 0 ? [element] : [", ", element];
  });
  const code = document.createElement("code");
  code.append(`${path}(`, ...parts, ")");
  const dom = Object.assign(document.createElement("div"), { className: "cm-signature" });
  dom.append(code, summary);
  return { pos: bracket, above: true, create: () => ({ dom }) };
}

const setTooltip = StateEffect.define<Tooltip | null>();

const tooltip = StateField.define<Tooltip | null>({
  create: () => null,
  update(current, { effects, changes }) {
    const effect = effects.find((each) => each.is(setTooltip));
    return effect ? effect.value : current && { ...current, pos: changes.mapPos(current.pos) };
  },
  provide: (field) => showTooltip.from(field),
});

export function hideSignature(view: EditorView): false {
  if (view.state.field(tooltip, false)) view.dispatch({ effects: setTooltip.of(null) });
  return false;
}

async function refresh(view: EditorView): Promise<void> {
  const { state } = view;
  const call = view.hasFocus ? callAtCursor(state) : undefined;
  const signature = await (call &&
    idlePython()
      ?.ask("signature", call.path)
      .catch(() => null));
  if (view.state.doc !== state.doc || !view.state.selection.eq(state.selection)) return;
  if (call && signature && view.hasFocus && idlePython())
    view.dispatch({ effects: setTooltip.of(tooltipOf(call, signature)) });
  else hideSignature(view);
}

export const signatureHelp = [
  tooltip,
  keymap.of([{ key: "Escape", run: hideSignature }]),
  // It appears with typing, and then follows the cursor. A mere click into a call would only be in the way.
  EditorView.updateListener.of(({ view, docChanged, selectionSet, focusChanged, state }) => {
    if (docChanged || (state.field(tooltip) && (selectionSet || focusChanged))) void refresh(view);
  }),
];
