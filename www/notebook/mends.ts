// The Workbench's remedies for an error, written as changes to the Python that failed.
import type { Catalog } from "../engine/catalog";
import type { Circumstances, Failure } from "../errors/failure";
import { additionsOf, circumstancesOf, type Remedy, remediesFor } from "../workbench/fixes";
import { type Attempt, succeeds } from "../workbench/mending";
import { listCast } from "./listCasts";
import type { CellError, Culprit } from "./python/protocol";
import { asStep, isOperator, standInFor } from "./standIn";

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

/** `reshape` makes a new tensor, so in place of a bare `set_shape` or `ensure_shape` it needs an assignment. */
function replacement(label: string, call: string, culprit: Culprit): Mend {
  const [{ parameter, place }] = culprit.arguments;
  if (culprit.canRebind) return { label, code: put(culprit.call, `${place[1]} = ${call}`), isSafe: true };
  const [before, , after] = culprit.call;
  const isBare = /(^|[:;])\s*$/.test(before) && /^\s*($|[#;])/.test(after);
  const needsAssignment = parameter === "self" || (isBare && /^[\w.]+$/.test(place[1]));
  return needsAssignment
    ? { label, code: call, isSafe: false }
    : { label, code: put(culprit.call, call), isSafe: true };
}

function mendOf(remedy: Remedy, culprit: Culprit): Mend | undefined {
  const { label, before, step } = remedy;
  const argument = (name: string) => culprit.arguments.find(({ parameter }) => parameter === name)?.place;
  if (before) {
    const changes = additionsOf(remedy).flatMap(({ parameter, step: { op, args } }) => {
      const place = parameter !== "self" && argument(parameter);
      return place ? { start: place[0].length, length: place[1].length, call: callOf(op, args) } : [];
    });
    if (changes.length < additionsOf(remedy).length) return;
    // From the right, so that each change leaves the places of the others as they are.
    let code = culprit.call.join("");
    for (const { start, length, call } of changes.sort((a, b) => b.start - a.start))
      code = code.slice(0, start) + call + code.slice(start + length);
    return { label, code, isSafe: false };
  }
  if (step?.op) return replacement(label, callOf(step.op, step.args), culprit);
  const changed = Object.entries(step?.args ?? {}).find(([name, text]) => argument(name)?.[1] !== text);
  if (!changed) return;
  const [name, text] = [changed[0], spelled(...changed)];
  const place = argument(name);
  if (place)
    return { label, code: put(place, text), isSafe: /^(re|set_|ensure_)shape$/.test(culprit.action) };
  if (isOperator(culprit)) {
    const side = argument(name === "transpose_a" ? "x" : "y");
    return side && { label, code: put(side, `tf.linalg.matrix_transpose(${side[1]})`), isSafe: false };
  }
  const extended = culprit.call[1].replace(/,?\s*\)$/, `, ${name}=${text})`);
  return { label, code: put(culprit.call, extended), isSafe: false };
}

export const circumstancesIn = (failure: Failure, culprit: Culprit): Circumstances =>
  circumstancesOf(...asStep(failure, culprit));

/** Those that make the call succeed on stand-ins for its tensors, where without them it fails. */
export async function mendsFor(
  failure: CellError["failure"],
  culprit: Culprit,
  catalog: Catalog,
  attempt: Attempt,
): Promise<Mend[]> {
  const [step, result] = asStep(failure, culprit);
  const works = async (remedy: Remedy): Promise<boolean> => {
    const trial = standInFor(culprit, step, remedy, catalog);
    return !!trial && succeeds(trial, attempt);
  };
  const mends: Mend[] = [];
  for (const remedy of remediesFor(step, result, "")) {
    const mend = mendOf(remedy, culprit);
    if (mend && !mends.some(({ label }) => label === mend.label) && (await works(remedy))) mends.push(mend);
  }
  if (mends.length > 0 && (await works({ label: "" }))) mends.length = 0;

  const cast = listCast(failure, culprit);
  const trial = cast && standInFor(cast.after, asStep(failure, cast.after)[0], { label: "" }, catalog);
  if (trial && (await succeeds(trial, attempt)))
    mends.unshift({ label: cast.label, code: cast.code, isSafe: false });
  return mends;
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
