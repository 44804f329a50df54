/** Ctrl+Z undoes, and Ctrl+Shift+Z and Ctrl+Y redo. On a Mac, ⌘ does as Ctrl does. */
export function historyKeyOf(event: KeyboardEvent): "undo" | "redo" | undefined {
  // AltGr arrives as Ctrl and Alt, and types letters.
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  // A keyboard with another alphabet has its shortcuts where an English one does.
  const letter = /^[ -~]$/.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (letter === "Z") return event.shiftKey ? "redo" : "undo";
  if (letter === "Y" && event.ctrlKey && !event.shiftKey) return "redo";
}
