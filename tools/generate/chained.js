// The functions that are also methods of tensors and variables: `x.matmul(w)` is `tf.matmul(x, w)`.
import { binding } from "./bindings.js";
import { camelCase, isInJavaScript, isMember, lastPart, memberName, ownerOf } from "./names.js";
import { overloads } from "./signatures.js";

/** The classes that have them. */
export const CHAINING = ["Tensor", "Variable", "IndexedSlices"];

/** A name from another namespace, such as `strings.length` or `image.resize`, would say too little alone. */
const NAMESPACE = /^((math|nn|linalg|bitwise|signal)\.)?\w+$/;

/** Members that js/objects/ writes by hand, and functions whose first argument is not what they work on. */
const LEFT_OUT =
  "rank size constant convertToTensor range linspace scatterNd sigmoidCrossEntropyWithLogits softmaxCrossEntropyWithLogits sparseSoftmaxCrossEntropyWithLogits";

const takesTensorFirst = ({ parameters: [first] }) =>
  ["tensor_like", "indices"].includes(first?.type.is) && !first.variadic;

/** Maps each method's name to its function. A tensor's or a variable's own member keeps its name. */
export function chainedMethods(table) {
  const entries = table.filter(isInJavaScript);
  const members = entries.filter((entry) => isMember(entry) && CHAINING.includes(ownerOf(entry)));
  const taken = new Set([...members.map(({ name }) => memberName(name)), ...LEFT_OUT.split(" ")]);
  const methods = new Map();
  for (const entry of entries) {
    if (entry.form !== "function" || !NAMESPACE.test(entry.name) || !takesTensorFirst(entry)) continue;
    for (const path of [entry.name, ...entry.aliases].filter((name) => NAMESPACE.test(name))) {
      const name = camelCase(lastPart(path));
      if (!taken.has(name) && !methods.has(name)) methods.set(name, entry);
    }
  }
  return methods;
}

export function chainedModule(table) {
  const methods = [...chainedMethods(table)];
  const declared = methods.map(([name, entry]) =>
    overloads(
      {
        ...entry,
        summary: `${entry.summary} It is \`tf.${camelCase(entry.name)}\`, with this as the first argument.`,
        example: null,
        ragged: null,
        sparse: null,
        isChained: true,
      },
      name,
    ),
  );
  return {
    code: methods.map(([name, entry]) => `defineMethod(TensorBase, "${name}", ${binding(entry)});`),
    types: [
      `/** The functions that take a tensor first, as its methods. */\nexport interface Chained {`,
      ...declared,
      "}",
    ],
  };
}
