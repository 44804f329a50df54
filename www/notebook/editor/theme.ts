// The editor's look, in the page's own colours, which reach into its shadow root.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--axis-2)" },
  { tag: tags.string, color: "var(--axis-3)" },
  { tag: tags.number, color: "var(--axis-1)" },
  { tag: tags.comment, color: "var(--muted)" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.meta],
    color: "var(--axis-0)",
  },
]);

const layout = EditorView.theme({
  "&": { fontSize: "var(--field-text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
  ".cm-content": { padding: "0.55rem 0", caretColor: "var(--ink)" },
  ".cm-line": { padding: "0 0.6rem" },
  ".cm-gutters": { border: "none", background: "none", color: "var(--muted)" },
  ".cm-placeholder": { color: "var(--muted)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--accent-wash)" },
  ".cm-tooltip": {
    maxWidth: "min(36rem, 92vw)",
    border: "1px solid var(--edge)",
    borderRadius: "var(--radius)",
    background: "var(--surface)",
    color: "var(--ink)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { lineHeight: "calc(var(--target) - 0.7rem)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
  ".cm-signature": { padding: "0.3rem 0.6rem", fontSize: "var(--small)" },
  ".cm-signature code": { display: "block", fontFamily: "var(--mono)" },
  ".cm-signature b": { color: "var(--accent)", textDecoration: "underline" },
});

export const theme = [layout, syntaxHighlighting(colours)];
