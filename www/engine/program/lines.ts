// One step as a line of Python or JavaScript.
import { call, camelCase, Handle, type HostArray } from "../../../js/wire/index";
import { TOO_LONG } from "../../common/tooLong";
import { briefly } from "../../tensors/worker/arena";
import { bytesOf } from "../../tensors/worker/bits";
import { readingOf, resolvedArgument } from "../arguments";
import { actionOf, END, INDEX, opensBlock, type Parameter, RUN } from "../catalog";
import { classOf, isTensorLike, type Outcome, unlessRefused } from "../outcome";
import type { Language } from "../results";
import { readingCode } from "./files";
import { javaScriptElements, pythonArray, quoted } from "./literals";
import { nameCode } from "./names";
import { type Spelling, spellingOf } from "./spelling";
import { BIGINTS, type Field, fieldsOf, leavesIn, PLAIN, termCode } from "./terms";

/** A line to copy crosses to the page after every edit. */
const LONGEST_LINE = 500_000;
/** TensorFlow reads the dtype of their keys without converting them. */
const NEEDS_TENSOR_KEYS = /^(Static\w+Table\.lookup|MutableHashTable\.remove)$/;
const PYTHON_ERRORS = /^(Type|Value|Runtime|Attribute|Index|Key|Lookup|Overflow|NotImplemented)Error$/;

/** The step's error, for where a language has no call that fails as the step did. */
function raised({ result }: Outcome, language: Language): string {
  const { class: kind = "ValueError", message = "" } = result.failure ?? {};
  if (language === "JavaScript") return `throw new tf.errors.${kind}(${quoted(message)})`;
  return `raise ${PYTHON_ERRORS.test(kind) ? kind : "ValueError"}(${quoted(message)})`;
}

export const isRaised = (code: string): boolean => /^(raise|throw) /.test(code);

const isReceiver = ({ planned }: Outcome, { parameter }: Field): boolean =>
  parameter.name === "self" || (planned.entry.name === INDEX && parameter.name === "tensor");

/** The page itself refuses a session without a graph, a path that leads nowhere, and a method of the wrong class. */
function failsBeforeItsCall(outcome: Outcome, fields: Field[]): boolean {
  const { result, planned } = outcome;
  if (result.ran || !result.failure) return false;
  if (planned.entry.name === RUN && readingOf(outcome.arena)?.eager) return true;
  const leaves = fields.flatMap(({ term }) => leavesIn(term));
  if (leaves.some((leaf) => leaf.kind === "name" && leaf.trail.length <= leaf.reference.path.length))
    return true;
  const self = fields.find(({ parameter }) => parameter.name === "self")?.term;
  if (!self) return false;
  const owner = planned.entry.name.split(".")[0];
  const value = self.kind === "name" && self.value;
  return owner !== "Tensor" && !(value instanceof Handle && classOf(value) === owner);
}

/** A file's array in JavaScript: its elements after the step's cast, in a form that has a typed array. */
function arrayCall({ planned, result, value }: Outcome, fields: Field[]): string | undefined {
  const { expression } = fields[0] ?? {};
  if (expression?.kind !== "array") return undefined;
  const { data } = expression;
  const ran = result.ran && isTensorLike(value);
  const dtype = ran ? (call("Tensor.dtype", value) as string) : data.dtype;
  const shape = ran ? (call("Tensor.shape", value) as number[]) : data.shape;
  const carrier = dtype.endsWith("float16") ? "float32" : dtype.replace(/^q/, "");
  const bytes = briefly((arena) => {
    if (data.dtype === carrier && dtype === carrier) return data.bytes;
    const cast = arena.call(
      "constant",
      resolvedArgument(fields[0], () => null),
      dtype,
    );
    const carried = dtype.endsWith("float16") ? arena.call("cast", cast, carrier) : cast;
    return bytesOf((call("core.read", carried) as HostArray).data as Uint8Array);
  });
  const name =
    planned.step.args.name?.trim() && fields.find(({ parameter }) => parameter.name === "name")?.term;
  const named =
    name && name.kind === "value" && typeof name.value === "string" ? `, name: ${quoted(name.value)}` : "";
  const elements = javaScriptElements({ dtype: carrier, bytes });
  return `tf.constant(${elements}, { dtype: "${dtype}", shape: [${shape.join(", ")}]${named} })`;
}

/** In a graph, TensorFlow makes a quantized tensor of a NumPy array, and never of Python's integers. */
const needsNumPy = ({ arena, planned, items }: Outcome, { name }: Parameter): boolean =>
  readingOf(arena)?.eager === false &&
  /^(initial_)?value$/.test(name) &&
  /^(constant|convert_to_tensor|Variable|Variable\.assign)$/.test(planned.entry.name) &&
  !!items[0]?.dtype.startsWith("q");

function fieldCode(outcome: Outcome, field: Field, language: Language, { forms }: Spelling): string {
  const { parameter, expression, term } = field;
  const python = language === "Python";
  if (expression.kind === "array") return pythonArray(expression.data);
  if (!term) {
    const index = expression.kind === "literal" ? expression.text.trim() : "";
    return python ? index : quoted(index.replace(/ *,$/, ""));
  }
  const word = term.kind === "value" && term.value;
  if (python && parameter.kind === "dtype" && word && unlessRefused(() => call("as_dtype", word)) === word)
    return `tf.${word}`;
  // TensorFlow's generated ops take no number for a flag.
  if (parameter.kind === "bool" && typeof word === "bigint" && outcome.result.ran)
    return termCode(outcome, { kind: "value", place: -1, value: word !== 0n }, language);
  const code = termCode(outcome, term, language, forms);
  // TensorFlow keeps these as they are given, and fails later on a plain list.
  if (python && outcome.planned.entry.name === "IndexedSlices" && word !== null && term.kind !== "name")
    return `tf.convert_to_tensor(${code})`;
  if (
    python &&
    parameter.name === "keys" &&
    term.kind !== "name" &&
    NEEDS_TENSOR_KEYS.test(outcome.planned.entry.name)
  )
    return `tf.convert_to_tensor(${code}, ${fieldCode(outcome, fieldsOf(outcome)[0], language, { forms })}.key_dtype)`;
  if (python && term.kind === "value" && needsNumPy(outcome, parameter)) return `np.array(${code})`;
  if (python && outcome.planned.entry.name === "broadcast_static_shape") return `tf.TensorShape(${code})`;
  if (parameter.variadic) {
    if (term.kind === "list" || term.kind === "tuple") return code.slice(1, -1).replace(/,$/, "");
    const isList = term.kind === "name" && Array.isArray(term.value);
    return isList ? `${python ? "*" : "..."}${code}` : code;
  }
  if (!isReceiver(outcome, field)) return code;
  const isObject =
    term.kind === "name" &&
    (term.value === undefined ||
      (parameter.name === "self" ? term.value instanceof Handle : isTensorLike(term.value)));
  const isConstant = "place" in term && ![PLAIN, BIGINTS].includes(forms[term.place] ?? PLAIN);
  if (isObject || isConstant) return code;
  return `tf.${term.kind === "value" ? "constant" : python ? "convert_to_tensor" : "convertToTensor"}(${code})`;
}

/** The call alone, which reads a step's data from `file` if there is one. Throws the core's error for a field that it cannot read. */
export function callCode(outcome: Outcome, language: Language, file?: string): string {
  const { planned, result } = outcome;
  const { entry } = planned;
  const python = language === "Python";
  const fields = fieldsOf(outcome);
  if (failsBeforeItsCall(outcome, fields)) return raised(outcome, language);
  if (!python && fields[0]?.expression.kind === "array")
    return result.failure && !result.ran ? raised(outcome, language) : (arrayCall(outcome, fields) as string);
  const spelling = python ? { forms: [] } : spellingOf(outcome, fields);
  if (!spelling) return raised(outcome, language);
  const codes = fields.map((field, at) => {
    if (!file || at > 0) return fieldCode(outcome, field, language, spelling);
    return field.term && needsNumPy(outcome, field.parameter)
      ? `np.array(${readingCode(file)})`
      : readingCode(file);
  });
  if (entry.name === INDEX) return python ? `${codes[0]}[${codes[1]}]` : `${codes[0]}.at(${codes[1]})`;

  const positional: string[] = [];
  const named: string[] = [];
  for (const [at, { parameter }] of fields.entries()) {
    const inPlace = entry.parameters[at] === parameter && !parameter.keyword_only && named.length === 0;
    if (parameter.variadic) positional.push(...(codes[at] ? [codes[at]] : []));
    else if (inPlace && (parameter.default === null || (at === 0 && parameter.kind !== "bool")))
      positional.push(codes[at]);
    else named.push(python ? `${parameter.name}=${codes[at]}` : `${camelCase(parameter.name)}: ${codes[at]}`);
  }
  if (spelling.dtype) named.push(`dtype: "${spelling.dtype}"`);

  const member = entry.form === "method" || entry.form === "property";
  const isClass = entry.form === "constructor" && /^[A-Z]/.test(actionOf(entry.name));
  const owner =
    entry.name === RUN ? "sess" : member ? positional.shift() : `${!python && isClass ? "new " : ""}tf`;
  const action = member ? actionOf(entry.name) : (entry.path ?? entry.name);
  const callee =
    python && entry.name === "Initializer.call" ? owner : `${owner}.${python ? action : camelCase(action)}`;
  if (entry.form === "property") return callee as string;
  const options = python || named.length === 0 ? named : [`{ ${named.join(", ")} }`];
  return `${callee}(${[...positional, ...options].join(", ")})`;
}

/** The line that opens a block. In JavaScript, `isDeclared` says that the block's name has a `let` already. */
export function blockOpening(outcome: Outcome, language: Language, isDeclared = false): string {
  const { step, entry } = outcome.planned;
  const code = callCode(outcome, language);
  const name = nameCode(step.name, language);
  if (isRaised(code)) return code;
  if (language === "Python") return `with ${code}${name && ` as ${name}`}:`;
  if (entry.returns === "Scope") {
    const body = name && isDeclared ? `(entered) => { ${name} = entered;` : `(${name}) => {`;
    return `${code.slice(0, -1)}${code.endsWith("()") ? "" : ", "}${body}`;
  }
  return name
    ? `${isDeclared ? "" : "const "}${name} = ${code}; ${name}.record(() => {`
    : `${code}.record(() => {`;
}

function lineOf(outcome: Outcome, language: Language): string {
  const { step, entry, args } = outcome.planned;
  const python = language === "Python";
  if (opensBlock(entry)) return blockOpening(outcome, language);
  const name = step.name && `${python ? "" : "const "}${nameCode(step.name, language)} = `;
  const lengths = args.map(({ parameter, expression }) =>
    expression.kind === "array"
      ? expression.data.bytes.length
      : (expression.kind === "literal" ? expression.text : step.args[parameter.name]).length,
  );
  if (lengths.some((length) => length > LONGEST_LINE)) return `${name}${actionOf(entry.name)}${TOO_LONG}`;
  const code = callCode(outcome, language);
  const imports = python && args[0]?.expression.kind === "array" ? "import base64; " : "";
  return `${isRaised(code) ? "" : imports + name}${code}${python ? "" : ";"}`;
}

export const stepCode = (outcome: Outcome): Record<Language, string> | undefined =>
  outcome.planned.entry.name === END
    ? undefined
    : { Python: lineOf(outcome, "Python"), JavaScript: lineOf(outcome, "JavaScript") };
