import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { idlePython } from "../session";

const NOT_CODE = ["String", "FormatString", "Comment", "Number"];

/** Completes a name, or a member after a dot, from the objects that Python has now. */
export async function liveCompletion(context: CompletionContext): Promise<CompletionResult | null> {
  const path = context.matchBefore(/(?<![\w.)\]])[A-Za-z_][\w.]*$/);
  const python = idlePython();
  if (!path || !python || NOT_CODE.includes(syntaxTree(context.state).resolveInner(context.pos, -1).name)) {
    return null;
  }
  const dot = path.text.lastIndexOf(".");
  const options = await python.ask("complete", path.text.slice(0, Math.max(dot, 0))).catch(() => []);
  return { from: path.from + dot + 1, options, validFor: /^\w*$/ };
}
