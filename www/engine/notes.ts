// The things that TensorFlow does without a word, and that surprise people.
import { call, Source } from "../../js/wire/index";
import { shapeText } from "../common/words";
import { imageLayout, integerRange, isInteger, isNumeric } from "../tensors/layout";
import type { Subject } from "../tensors/source";
import { broadcastNote, castNote, type Note } from "../tensors/surprises";
import { briefly } from "../tensors/worker/arena";
import { castChanges } from "../tensors/worker/castChanges";
import { summarize } from "../tensors/worker/summary";
import type { Input } from "./annotate";
import { inOrder, valueOfArgument } from "./arguments";
import { actionOf, isRandom } from "./catalog";
import { inspectable, type Outcome, unlessRefused } from "./outcome";

interface Context {
  outcome: Outcome;
  action: string;
  subject?: Subject;
  inputs: Input[];
  all: Outcome[];
}

type Rule = (context: Context) => Note | false | undefined;

const CAN_OVERFLOW =
  /^(add|subtract|multiply|pow|square|negative|abs|reduce_(sum|prod)|cum(sum|prod)|matmul|assign_(add|sub))$/;
const LONGEST_LITERAL_CHECKED = 20_000;

const lossyCast: Rule = ({ subject }) => {
  if (!subject?.castFrom || ![subject, subject.castFrom].every(({ tensor }) => isNumeric(tensor.dtype)))
    return;
  const [before, after] = [subject.castFrom.tensor, subject.tensor].map((ref) => ({
    ...ref,
    handle: inspectable.get(ref.id) as Input["handle"],
  }));
  return castNote(subject.tensor, castChanges(before, after, subject.castFrom.by, 0));
};

/** Repeats the call in float64, which holds the true result closely enough to tell. */
const integerOverflow: Rule = ({ outcome: { planned, operands }, action, subject }) => {
  if (!subject || !CAN_OVERFLOW.test(action) || !isInteger(subject.tensor.dtype)) return;
  const { dtype, shape } = subject.tensor;
  const { min, max } = briefly((arena) => {
    const values = planned.args.map((argument): [string, unknown] => {
      const { name, kind } = argument.parameter;
      const value = operands.get(name)?.tensor ?? valueOfArgument({ arena, lookUp: () => null }, argument);
      return [name, kind === "tensor" || name === "self" ? arena.call("cast", value, "float64") : value];
    });
    const handle = action.startsWith("assign")
      ? arena.call(action === "assign_add" ? "add" : "subtract", values[0][1], values[1][1])
      : arena.call(planned.entry.name, ...inOrder(planned.entry.parameters, new Map(values)));
    return summarize({ handle, dtype: "float64", shape });
  });
  const [least, most] = integerRange(dtype);
  const beyond = max > Number(most) ? max : min < Number(least) && min;
  if (beyond === false) return;
  const reached = Number.isSafeInteger(beyond) ? beyond : `about ${beyond.toPrecision(4)}`;
  return {
    text: `Overflow: the true result reaches ${reached}, but ${dtype} holds ${least} to ${most}, so it wrapped around.`,
  };
};

const floatNarrowed: Rule = ({ outcome: { planned }, action, subject }) => {
  const expression = planned.args[0]?.expression;
  if (!/^(constant|Variable|convert_to_tensor)$/.test(action) || subject?.tensor.dtype !== "float32") return;
  if (planned.step.args.dtype?.trim() || expression?.kind !== "literal") return;
  if (expression.text.length > LONGEST_LITERAL_CHECKED) return;
  const typed = [call("core.parse", new Source(expression.text))].flat(Infinity);
  const lost = typed.find(
    (value) => typeof value === "number" && Math.fround(value) !== value && !Number.isNaN(value),
  );
  if (typeof lost !== "number") return;
  return {
    text: `Python's floats have 64 bits, but TensorFlow makes them float32: ${lost} is stored as ${Math.fround(lost)}.`,
    view: "Bits",
  };
};

const bothGrew: Rule = ({ outcome, subject, inputs }) =>
  outcome.planned.entry.nature === "broadcasts" && subject && broadcastNote(subject, inputs);

const pictureAsBatch: Rule = ({ action, subject, inputs: [input] }) => {
  if (!subject || !/^(max|avg)_pool$/.test(action) || input?.tensor.shape.length !== 3) return;
  if (input.tensor.shape[0] === 1 || !imageLayout(input.tensor.shape)) return;
  return {
    text: `With three axes, \`${input.name}\` counts as [batch, width, channels], so only axis 1 is pooled. A picture needs a batch axis in front.`,
  };
};

const promiseBroken: Rule = ({ outcome, action, subject }) => {
  const promised = outcome.items[0]?.shape;
  if (action !== "set_shape" || !subject || !promised) return;
  const { shape } = subject.tensor;
  if (call("TensorShape.is_compatible_with", promised, shape)) return;
  return {
    text: `\`set_shape\` promised ${shapeText(promised)}, but the data has shape ${shapeText(shape)}. TensorFlow never checks this; \`ensure_shape\` would.`,
  };
};

const seedAdvanced: Rule = ({ outcome, subject, all }) => {
  const { entry, step } = outcome.planned;
  if (!subject || !isRandom(entry) || entry.name.includes("stateless") || !step.args.seed?.trim()) return;
  const callOf = ({ planned }: Outcome): string => JSON.stringify(planned.args);
  const twin = all
    .slice(0, all.indexOf(outcome))
    .findLast((other) => other.planned.entry === entry && callOf(other) === callOf(outcome));
  const theirs = twin?.result.outputs[0];
  if (!theirs?.preview || String(theirs.preview) === String(outcome.result.outputs[0].preview)) return;
  return {
    text: `The same seed as \`${theirs.name}\`, but other numbers: an op's seed starts a sequence, and each call moves along it. \`set_seed\` rewinds it.`,
  };
};

const RULES = [
  lossyCast,
  integerOverflow,
  floatNarrowed,
  bothGrew,
  pictureAsBatch,
  promiseBroken,
  seedAdvanced,
];

export function notesOn(outcome: Outcome, all: Outcome[], inputs: Input[]): Note[] {
  const action = actionOf(outcome.planned.entry.name);
  const context = { outcome, action, subject: outcome.result.outputs[0]?.subject, inputs, all };
  return RULES.flatMap((rule) => unlessRefused(() => rule(context)) || []);
}
