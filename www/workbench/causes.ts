// The edits that might mend a step where its trouble begins, which is often in another step.
import { listed, shapeText } from "../common/words";
import type { Step } from "../document/format";
import { actionOf, type Catalog } from "../engine/catalog";
import type { GradientNote } from "../engine/noGradient";
import type { StepResult } from "../engine/results";
import type { Failure } from "../errors/failure";
import { slidingRank } from "../errors/sliding";
import { fedNames, type Remedy, remediesFor } from "./fixes";
import { ancestry, descendants, stepCalled, type Worked } from "./lineage";
import { fieldsUsing } from "./names";
import { DIFFERENTIATES } from "./start/derivative";
import { feedsOf } from "./start/values";
import { watchStep } from "./start/watch";

const MOST_SOURCES_MENDED = 4;

const isWhole = (dtype = ""): boolean => /^u?int/.test(dtype);
const isFloat = (dtype = ""): boolean => dtype.includes("float");
const namesOf = (steps: Step[]): string => listed(steps.map(({ name }) => `\`${name}\``));

/** Gives other steps new fields. What works and is computed from them must go on working. */
function editing(worked: Worked, label: string, edited: Step[], args: Step["args"]): Remedy {
  const working = descendants(worked, edited).flatMap(({ id }) => {
    const result = worked.results.get(id);
    return result?.ran && !result.failure ? result : [];
  });
  const used = new Set(working.flatMap(({ inputs }) => inputs));
  return {
    label,
    edits: Object.fromEntries(edited.map(({ id }) => [id, args])),
    spares: working.flatMap(({ id }) => (used.has(id) ? [] : id)),
  };
}

/** The constants and variables whose whole numbers make this step's. */
function wholeOrigins(worked: Worked, step?: Step): Step[] {
  const holdsWholes = ({ id }: Step): boolean => isWhole(worked.results.get(id)?.outputs[0]?.dtype);
  if (!step || !holdsWholes(step)) return [];
  return ancestry(worked, step, holdsWholes).filter(
    ({ id, op }) =>
      /^(constant|Variable|convert_to_tensor)$/.test(actionOf(op)) && !worked.results.get(id)?.inputs.length,
  );
}

const asFloats = (worked: Worked, origins: Step[], dtype: string): Remedy[] =>
  origins.length > 0 ? [editing(worked, `Make ${namesOf(origins)} ${dtype}`, origins, { dtype })] : [];

function floatsAtTheOrigin(worked: Worked, { failure, operands }: StepResult): Remedy[] {
  const fault = failure?.fault;
  const wanted =
    fault?.kind === "dtype_mismatch"
      ? [fault.expected, fault.actual].find(isFloat)
      : fault?.kind === "dtype_refused" && fault.allowed.find((dtype) => dtype === "float32");
  if (!wanted) return [];
  const origins = operands.flatMap(({ name }) => wholeOrigins(worked, stepCalled(worked.steps, name)));
  // A dtype that was chosen is no slip of the pen.
  const slips = [...new Set(origins)].filter(({ args }) => !args.dtype?.trim());
  return asFloats(worked, slips, wanted);
}

/** A filter that is made from a shape is made for the input's channels in the first place. */
function filterAtTheOrigin(worked: Worked, step: Step, { failure }: StepResult): Remedy[] {
  const fault = failure?.fault;
  const maker = stepCalled(worked.steps, step.args.filters ?? step.args.filter);
  if (fault?.kind !== "dimension" || !slidingRank(step.op, fault) || !maker?.args.shape) return [];
  const shape = shapeText(fault.right?.with(fault.rightAxis, fault.left?.[fault.leftAxis] ?? null) ?? null);
  return [editing(worked, `Give \`${maker.name}\` shape ${shape}`, [maker], { shape })];
}

/** The placeholders that a run needs and does not feed. */
function unfedBy(worked: Worked, run: Step): Step[] {
  const fed = fedNames(run.args.feed_dict ?? "");
  return ancestry(worked, run, ({ name }) => !fed.includes(name)).filter(
    ({ op }) => actionOf(op) === "placeholder",
  );
}

/** The core knows a placeholder by its op's name, and the learner by its step's. */
export function inStepsNames(worked: Worked, step: Step, failure: Failure): Failure {
  if (failure.fault?.kind !== "unfed") return failure;
  const name = unfedBy(worked, step)[0]?.name;
  return name ? { ...failure, fault: { ...failure.fault, name } } : failure;
}

/** Candidates for a failed step, the likeliest first. */
export function remediesForFailure(worked: Worked, step: Step, result: StepResult): Remedy[] {
  const own = remediesFor(step, result, feedsOf(unfedBy(worked, step)));
  const isDifferentiated = descendants(worked, [step]).some(({ op }) => DIFFERENTIATES.test(op));
  const remedies = own.flatMap((remedy) => {
    const { op, args = {} } = remedy.before?.step ?? {};
    // No gradient flows through whole numbers.
    if (op === "cast" && isDifferentiated && isWhole(args.dtype)) return [];
    const maker = op === "reshape" && stepCalled(worked.steps, args.tensor);
    // A shape that a step states is corrected there, if that harms no other step.
    return maker && !remedy.beside && maker.op === "reshape"
      ? [editing(worked, remedy.label, [maker], { shape: args.shape }), remedy]
      : remedy;
  });
  // Channels that are only in the wrong place are better moved than made anew.
  const moves = remedies.filter(({ before }) => before?.step.op === "transpose");
  const others = remedies.filter((remedy) => !moves.includes(remedy));
  return [
    ...floatsAtTheOrigin(worked, result),
    ...moves,
    ...filterAtTheOrigin(worked, step, result),
    ...others,
  ];
}

/** Candidates for a note on a gradient of None. */
export function remediesForGradient(worked: Worked, step: Step, note: GradientNote): Remedy[] {
  const { steps } = worked;
  const tape = stepCalled(steps, step.args.self);
  const parameter = ["sources", "xs"].find((name) => name in step.args);
  if (!parameter) return [];
  return note.sources.slice(0, MOST_SOURCES_MENDED).flatMap((name) => {
    const source = stepCalled(steps, name);
    if (!source) return [];
    const added = tape ? [watchStep(steps, tape, name)] : [];
    const watching = tape ? [{ label: `Watch \`${name}\``, added }] : [];
    const candidates = (): Remedy[] => {
      if (note.cause === "not_trainable")
        return [editing(worked, `Make \`${name}\` trainable`, [source], { trainable: "True" }), ...watching];
      if (note.cause !== "source_dtype") return /watched/.test(note.cause ?? "") ? watching : [];
      // The whole numbers that the source meets may have to change with it.
      const target = stepCalled(steps, step.args.target ?? step.args.ys);
      return [source, target]
        .flatMap((from) => asFloats(worked, wholeOrigins(worked, from), "float32"))
        .flatMap((remedy) => [remedy, { ...remedy, label: `${remedy.label} and watch \`${name}\``, added }])
        .map((remedy) => ({ ...remedy, purpose: name }));
    };
    return candidates().map((remedy) => ({ ...remedy, gradientBy: { [parameter]: name } }));
  });
}

/** Candidates for a step that names steps below it. */
export function remediesForOrder(steps: Step[], step: Step, catalog: Catalog | null): Remedy[] {
  const at = steps.indexOf(step);
  const below = steps.slice(at + 1);
  const usedBy = (user: Step): Step[] =>
    below.filter(({ name }) => name && fieldsUsing(user, name, catalog).length > 0);
  const named = usedBy(step);
  const last = named.at(-1);
  if (at < 0 || !last) return [];
  const needed = new Set(named);
  for (const user of needed) for (const input of usedBy(user)) needed.add(input);
  const raised = below.filter((other) => needed.has(other));
  const move = (label: string, moved: Step[], before?: Step): Remedy => ({
    label,
    purpose: "order",
    move: { ids: moved.map(({ id }) => id), before: before?.id },
  });
  return [
    move(`Move ${namesOf(named)} above this step`, raised, step),
    move(`Move this step below \`${last.name}\``, [step], steps[steps.indexOf(last) + 1]),
  ];
}
