// One step as a line of Python or JavaScript.
import { call, camelCase, Source } from "../../../js/wire/index";
import { FILE_PARAMETER } from "../../document/format";
import { briefly } from "../../tensors/worker/arena";
import { plainWord } from "../arguments";
import { actionOf, END, INDEX, opensBlock, RUN } from "../catalog";
import { type Outcome, unlessRefused } from "../outcome";
import type { Argument } from "../plan";
import type { Language } from "../results";
import { quoted, written, writtenArray } from "./literals";

/** Their `dtype` says how to read their values, so it can stand for Python's inference. */
const READS_BY_DTYPE = /^(constant|convert_to_tensor|Variable|range)$/;

/** JavaScript cannot tell 1 from 1.0, so its line names the dtype that Python would infer. */
function dtypeToName(
  { operands, planned }: Outcome,
  { parameter, expression }: Argument,
): string | undefined {
  if (expression.kind !== "literal" || !(parameter.kind === "tensor" || parameter.name === "self"))
    return undefined;
  const action = actionOf(planned.entry.name);
  const followsOperand = planned.args.some(({ parameter: { name, kind } }) => {
    const dtype = (kind === "tensor" || name === "self") && operands.get(name)?.dtype;
    return dtype && dtype !== "bool" && dtype !== "resource";
  });
  const hasDtype =
    !action.endsWith("cast") &&
    planned.entry.parameters.some(
      (it) => it.name === "dtype" && (it.default !== "None" || planned.step.args.dtype?.trim()),
    );
  if (followsOperand || hasDtype || READS_BY_DTYPE.test(action)) return undefined;
  const dtype = unlessRefused(() =>
    briefly(
      (arena) => call("Tensor.dtype", arena.call("convert_to_tensor", new Source(expression.text))) as string,
    ),
  );
  const evident = dtype === "bool" || dtype === "string" || (dtype === "float32" && !action.endsWith("cast"));
  return evident && parameter.name !== "self" ? undefined : dtype;
}

function argumentCode(outcome: Outcome, argument: Argument, language: Language, whole: boolean): string {
  const { parameter, expression } = argument;
  const { file } = outcome.planned.step;
  if (file && !whole && parameter.name === FILE_PARAMETER) return "…";
  if (expression.kind === "array") return writtenArray(expression.data, language);
  if (expression.kind !== "literal") return written(expression, language);
  if (parameter.kind === "index")
    return language === "Python" ? expression.text.trim() : quoted(expression.text.trim());

  const word = plainWord(parameter, expression.text);
  if (word !== null)
    return language === "Python" && parameter.kind === "dtype" && /^[a-z]+\d*$/.test(word)
      ? `tf.${word}`
      : quoted(word);
  const code = written(expression, language);
  if (language === "Python" && outcome.planned.entry.name === "broadcast_static_shape")
    return `tf.TensorShape(${code})`;
  if (language === "Python") return isReceiver(outcome, argument) ? `tf.constant(${code})` : code;
  const dtype = dtypeToName(outcome, argument);
  if (dtype) return `tf.constant(${code}, { dtype: "${dtype}" })`;
  return isReceiver(outcome, argument) ? `tf.constant(${code})` : code;
}

const isReceiver = ({ planned }: Outcome, { parameter }: Argument): boolean =>
  parameter.name === "self" || (planned.entry.name === INDEX && parameter.name === "tensor");

/** The call alone. With `whole`, an opened file's data is written out. */
export function callCode(outcome: Outcome, language: Language, whole = false): string {
  const { entry, args, step } = outcome.planned;
  const python = language === "Python";
  const spelled = (name: string): string => (python ? name : camelCase(name));
  const codes = args.map((argument) => argumentCode(outcome, argument, language, whole));
  if (entry.name === INDEX) return python ? `${codes[0]}[${codes[1]}]` : `${codes[0]}.at(${codes[1]})`;

  const positional: string[] = [];
  const named: string[] = [];
  for (const [at, { parameter, expression }] of args.entries()) {
    const inPlace = entry.parameters[at] === parameter && !parameter.keyword_only && named.length === 0;
    if (parameter.variadic)
      positional.push(expression.kind === "reference" ? codes[at] : `${python ? "*" : "..."}${codes[at]}`);
    else if (inPlace && (parameter.default === null || (at === 0 && parameter.kind !== "bool")))
      positional.push(codes[at]);
    else named.push(python ? `${parameter.name}=${codes[at]}` : `${camelCase(parameter.name)}: ${codes[at]}`);
  }
  const dtype = outcome.items[0]?.dtype;
  const inferred =
    READS_BY_DTYPE.test(actionOf(entry.name)) &&
    !step.args.dtype?.trim() &&
    args[0]?.expression.kind === "literal";
  const evident = entry.name === "range" ? ["int32"] : ["float32", "bool", "string"];
  if (!python && inferred && dtype && !evident.includes(dtype)) named.push(`dtype: "${dtype}"`);

  const member = entry.form === "method" || entry.form === "property";
  const isClass = entry.form === "constructor" && /^[A-Z]/.test(actionOf(entry.name));
  const owner =
    entry.name === RUN ? "sess" : member ? positional.shift() : `${!python && isClass ? "new " : ""}tf`;
  const callee = `${owner}.${spelled(member ? actionOf(entry.name) : (entry.path ?? entry.name))}`;
  if (entry.form === "property") return callee;
  const options = python || named.length === 0 ? named : [`{ ${named.join(", ")} }`];
  return `${callee}(${[...positional, ...options].join(", ")})`;
}

/** The line that opens a block. In JavaScript, `declare` is the keyword before a tape's name. */
export function blockOpening(outcome: Outcome, language: Language, declare = "const "): string {
  const { step, entry } = outcome.planned;
  const code = callCode(outcome, language);
  if (language === "Python") return `with ${code}${step.name && ` as ${step.name}`}:`;
  if (entry.returns === "Scope")
    return `${code.slice(0, -1)}${code.endsWith("()") ? "" : ", "}(${step.name}) => {`;
  return step.name
    ? `${declare}${step.name} = ${code}; ${step.name}.record(() => {`
    : `${code}.record(() => {`;
}

const LONGEST_LINE_SHOWN = 20_000;

export function stepCode(outcome: Outcome): Record<Language, string> | undefined {
  const { step, entry } = outcome.planned;
  if (entry.name === END || Object.values(step.args).some((text) => text.length > LONGEST_LINE_SHOWN))
    return undefined;
  if (opensBlock(entry))
    return { Python: blockOpening(outcome, "Python"), JavaScript: blockOpening(outcome, "JavaScript") };
  return {
    Python: `${step.name && `${step.name} = `}${callCode(outcome, "Python")}`,
    JavaScript: `${step.name && `const ${step.name} = `}${callCode(outcome, "JavaScript")};`,
  };
}
