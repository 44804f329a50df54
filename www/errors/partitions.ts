// The rules for cutting values into a ragged tensor's rows, which TensorFlow reports as bare assertions.

/** By the function's name and the assertion's words. */
const RULES: [action: RegExp, message: RegExp, rule: string][] = [
  [/row_splits$/, /:zero/, "Row splits must start at 0, where the first row starts."],
  [/row_starts$/, /x == y/, "The first row must start at 0."],
  [
    /row_(splits|starts|limits)$/,
    /x >= y/,
    "Each row starts where the one before it ends, so these numbers may repeat, but never fall.",
  ],
  [
    /row_splits$/,
    /_from_row_partition/,
    "The last row split must be the number of values, where the last row ends.",
  ],
  [/row_limits$/, /_from_row_partition/, "The last row limit must be the number of values."],
  [/row_lengths$/, /_from_row_partition/, "The row lengths must add up to the number of values."],
];

export function explainPartition(message: string, action = ""): string | undefined {
  if (!message.includes("valid RaggedTensor")) return undefined;
  return RULES.find(([actions, words]) => actions.test(action) && words.test(message))?.[2];
}
