// Renames a step so that every field goes on meaning what it meant.
import type { Step } from "../document/format";
import { type Catalog, takesReferences } from "../engine/catalog";
import { isFreeName, refersTo, renamed } from "../engine/expression";

/** The parameters whose fields name this step. Elsewhere, as in a dtype or a feed, a word means itself. */
export function fieldsUsing({ op, args }: Step, name: string, catalog: Catalog | null): string[] {
  const parameters = catalog?.get(op)?.parameters.filter(takesReferences) ?? [];
  return parameters.map((parameter) => parameter.name).filter((key) => refersTo(args[key] ?? "", name));
}

export function following(step: Step, from: string, to: string, catalog: Catalog | null): Step {
  const changed = fieldsUsing(step, from, catalog).map((key) => [key, renamed(step.args[key], from, to)]);
  return changed.length ? { ...step, args: { ...step.args, ...Object.fromEntries(changed) } } : step;
}

/** A step that stands above the one it names follows too, since it works again once it is moved back. */
export function withName(steps: Step[], id: string, to: string, catalog: Catalog | null): Step[] {
  const from = steps.find((step) => step.id === id)?.name;
  // Of two steps with one name, as a file may have them, the name means the first.
  const isMeant = from && steps.find(({ name }) => name === from)?.id === id;
  return steps
    .map((step) => (step.id === id ? { ...step, name: to } : step))
    .map((step) => (isMeant ? following(step, from, to, catalog) : step));
}

export interface Objection {
  reason: string;
  /** The name is sound, but fields that name a missing step would begin to use this one. */
  wouldCapture?: true;
}

/** Why a step cannot simply be given this name in place of its own. */
export function objectionTo(name: string, steps: Step[], catalog: Catalog | null): Objection | undefined {
  if (!/^[A-Za-z_]\w*$/.test(name))
    return {
      reason: "A name is one word of letters (a to z), digits and _, and does not begin with a digit.",
    };
  if (!isFreeName(name)) return { reason: `Python or JavaScript has its own use for the word ${name}.` };
  if (steps.some((step) => step.name === name)) return { reason: `Another step is called ${name}.` };
  const user = steps.findIndex((step) => fieldsUsing(step, name, catalog).length > 0);
  if (user < 0) return;
  return {
    reason: `Step ${user + 1} asks for a missing step called ${name}, and would begin to use this one.`,
    wouldCapture: true,
  };
}
