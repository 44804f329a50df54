// The Workbench's remedies for an error, written as changes to the Python that failed.
import type { Failure } from "../errors/failure";
import { type Remedy, remediesFor } from "../workbench/fixes";
import type { Culprit } from "./python/protocol";

export interface Mend {
  label: string;
  /** What takes the place of the failing statement's lines. */
  code: string;
  /** It keeps every value and its dtype, so one click may make it. */
  isSafe: boolean;
}

const put = ([before, , after]: Culprit["call"], text: string): string => before + text + after;
const spelled = (parameter: string, text: string): string => (parameter === "dtype" ? `tf.${text}` : text);

function callOf(op: string, args: Record<string, string> = {}): string {
  const texts = Object.entries(args).map(([parameter, text]) => spelled(parameter, text));
  return `tf.${op}(${texts.join(", ")})`;
}

function mendOf({ label, before, step }: Remedy, culprit: Culprit): Mend | undefined {
  const argument = (name: string) => culprit.arguments.find(({ parameter }) => parameter === name)?.place;
  if (before) {
    const place = argument(before.parameter);
    if (!place || before.parameter === "self") return;
    return { label, code: put(place, callOf(before.step.op, before.step.args)), isSafe: false };
  }
  if (step?.op) {
    const call = callOf(step.op, step.args);
    const receiver = argument("self")?.[1];
    const code = put(culprit.call, receiver ? `${receiver} = ${call}` : call);
    return receiver && !culprit.canRebind
      ? { label, code: call, isSafe: false }
      : { label, code, isSafe: true };
  }
  const changed = Object.entries(step?.args ?? {}).find(([name, text]) => argument(name)?.[1] !== text);
  if (!changed) return;
  const [name, text] = [changed[0], spelled(...changed)];
  const place = argument(name);
  if (place)
    return { label, code: put(place, text), isSafe: /^(re|set_|ensure_)shape$/.test(culprit.action) };
  const extended = culprit.call[1].replace(/,?\s*\)$/, `, ${name}=${text})`);
  return { label, code: put(culprit.call, extended), isSafe: false };
}

export function mendsFor(failure: Failure, culprit: Culprit): Mend[] {
  const args = Object.fromEntries(culprit.arguments.map(({ parameter, place }) => [parameter, place[1]]));
  const operands = culprit.arguments.flatMap(({ parameter, place, tensor }) =>
    tensor ? { parameter, name: place[1], ...tensor } : [],
  );
  const result = { id: "", ran: false, failure, operands, outputs: [], notes: [], inputs: [], depth: 0 };
  const step = { id: "", name: "", op: culprit.action, args };
  return remediesFor(step, result, "").flatMap((remedy) => mendOf(remedy, culprit) ?? []);
}

/** The cell with the failing statement changed, unless its lines are not there as Python saw them. */
export function mended(source: string, { line, call }: Culprit, code: string): string | undefined {
  const failing = call.join("");
  const lines = source.split("\n");
  const count = failing.split("\n").length;
  const typed = lines.slice(line - 1, line - 1 + count).join("\n");
  if (!typed.endsWith(failing)) return;
  // A pasted prompt or indent stays.
  return lines.toSpliced(line - 1, count, typed.slice(0, -failing.length) + code).join("\n");
}
