// The core's errors for a JavaScript programmer. TensorFlow's words stay, so that people can search for them.
import type { ErrorDetails } from "./wire/errors.js";
import { camelCase } from "./wire/values.js";

/** The way out, where TensorFlow's words leave it to Python's habits. */
const HINTS: [RegExp, string][] = [
  [/`type_value`/, 'A dtype is a string, such as "float32". Check the order of the arguments.'],
  [/is \.numpy\(\)/, "Use toArray() or data()."],
  [/'items'|feed_dict key|run\(\) got/, "Feeds are a Map from tensors to values."],
  [/`with sess/, "In JavaScript, that is session.use(fn)."],
  [/NoneType|None values/, "None is JavaScript's null."],
  [/expected to be a \w+ tensor/, "Convert one with tf.cast."],
];

/** An error about a call's arguments, whose names are ours but for the one that was not expected. */
const BINDING = /^([\w.]+\(\) (?:got an unexpected.*'(?=\. It takes)|takes|got|missing))(.*)/s;

export function inJavaScript(details: ErrorDetails): ErrorDetails {
  const reason = details.reason.replace(
    BINDING,
    (_, head: string, names: string) =>
      head.replace(/\S+/, camelCase) + camelCase(names).replace("self, ", ""),
  );
  const hint = details.hint
    ? camelCase(details.hint).replace(/\bNone\b/, "null")
    : (HINTS.find(([words]) => words.test(reason))?.[1] ?? null);
  return { ...details, reason, hint };
}
