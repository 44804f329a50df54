// The core's errors for a JavaScript programmer. TensorFlow's words stay, so that people can search for them.
import type { ErrorDetails, ErrorKind } from "./wire/errors.js";
import { camelCase } from "./wire/values.js";

const FEEDS = "Feeds are a Map from tensors to values.";

/** The way out, where TensorFlow's words leave it to Python's habits. */
const HINTS: Partial<Record<ErrorKind["name"], string>> = {
  not_a_dtype: 'A dtype is a string, such as "float32". Check the order of the arguments.',
  eval_when_eager: "Use toArray() or data().",
  bad_feeds: FEEDS,
  no_default_session: "In JavaScript, that is session.use(fn).",
  none_as_tensor: "None is JavaScript's null.",
  mixed_dtypes: "Convert one with tf.cast.",
  out_of_memory: "Free the tensors of a loop with tf.tidy or dispose.",
};

type Binding = Extract<ErrorKind, { name: "binding" }>;

function bindingProblem({ parameters, problem }: Binding): string {
  const named = parameters.filter((name) => name !== "self").map(camelCase);
  switch (problem.name) {
    case "too_many":
      return `takes at most ${parameters.length} arguments but ${problem.argument} were given`;
    case "unexpected":
      return `got an unexpected keyword argument '${problem.argument}'. It takes: ${named.join(", ")}.`;
    case "repeated":
      return `got multiple values for argument '${camelCase(problem.argument)}'`;
    case "missing":
      return `missing 1 required positional argument: '${camelCase(problem.argument)}'`;
  }
}

/** Feeds that are a plain object without a tensor's name are taken for the options. */
const mistakesFeeds = ({ parameters, problem }: Binding): boolean =>
  problem.name === "unexpected" && parameters.includes("feed_dict");

/** The way out for the dtypes that people most often give by mistake. */
function dtypeHint({ fault }: ErrorDetails): string | undefined {
  if (fault?.kind !== "dtype_refused") return undefined;
  if (fault.actual === "bool" && fault.allowed.includes("float32"))
    return 'Booleans are not numbers, and plain numbers are float32. Use tf.cast(x, "float32").';
  if (fault.actual === "float32" && fault.allowed.includes("int32"))
    return 'Plain numbers are float32, even whole ones. Use tf.cast(x, "int32"), or make the tensor with { dtype: "int32" }.';
  return undefined;
}

/** The core's hints spell names as Python does. */
const respelled = (hint: string): string => camelCase(hint).replace(/\bNone\b/, "null");

export function inJavaScript(details: ErrorDetails, kind: ErrorKind | null): ErrorDetails {
  if (kind?.name === "binding") {
    const reason = `${camelCase(kind.function)}() ${bindingProblem(kind)}`;
    return { ...details, reason, hint: mistakesFeeds(kind) ? FEEDS : null };
  }
  const hints = [details.hint && respelled(details.hint), kind && HINTS[kind.name], dtypeHint(details)];
  return { ...details, hint: hints.filter(Boolean).join(" ") || null };
}
