// The further signatures of a function that ragged tensors have a version of.

const RAGGED = { is: "object", of: "RaggedTensor" };
const TENSOR = { is: "object", of: "Tensor" };

const union = (...members) => ({ is: "union", of: members });

const widened = (type) => (type.is === "list" ? { is: "list", of: widened(type.of) } : union(type, RAGGED));

/** A list is known to hold a ragged tensor when it holds nothing else. */
const narrowed = (type) => (type.is === "list" ? { is: "list", of: RAGGED } : RAGGED);

/** Entries like this one: for each operand that is surely ragged, and then for operands that may be. */
export function raggedForms(entry) {
  if (!entry.ragged) return [];
  const { operands, result } = entry.ragged;
  const form = (sure, formResult) => ({
    ...entry,
    ragged: null,
    result: formResult,
    parameters: entry.parameters.map((parameter) => {
      if (parameter.name === sure) return { ...parameter, type: narrowed(parameter.type) };
      return operands.includes(parameter.name) ? { ...parameter, type: widened(parameter.type) } : parameter;
    }),
  });
  if (result.of !== RAGGED.of) return [form(null, result)];
  return [...operands.map((name) => form(name, RAGGED)), form(null, union(TENSOR, RAGGED))];
}
