import { camelCase, givesTensorShape, lastPart, memberName } from "./names.js";

export const BINDING_IMPORTS =
  'import { bind, bindBlock, bindConstructor, defineFunction, defineGetter, defineMethod } from "../bind.js";';

/** The `Layout` of js/bind.ts. An optional structure is given by name, since it would look like the options. */
function layoutOf({ parameters }) {
  const positions = (test) =>
    parameters.flatMap((parameter, position) => (test(parameter) ? [position] : []));
  const structures = positions(
    (it) => it.kind === "any" && it.default === null && !it.variadic && it.name !== "self",
  );
  return {
    structures: structures.length > 0 ? structures : undefined,
    list: positions((it) => it.kind === "tensors" && !it.variadic)[0],
    feeds: positions((it) => it.kind === "feeds")[0],
    variadic: positions((it) => it.variadic)[0],
  };
}

/** The source of the call that binds an entry. Its name is in camelCase, which compresses with the exports. */
export function binding(entry, binder = entry.returns === "Scope" ? "bindBlock" : "bind") {
  const args = [camelCase(entry.name), layoutOf(entry)].map((value) => JSON.stringify(value));
  const bound = `${binder}(${args.filter((text) => text !== "{}").join(", ")})`;
  return givesTensorShape(entry) ? `(args) => new TensorShape(${bound}(args))` : bound;
}

/** The source of the arguments that define an entry under a name: the binding too, unless it is the default. */
export function definition(entry, name) {
  const isPlain =
    binding(entry) === `bind("${camelCase(entry.name)}")` &&
    lastPart(camelCase(entry.name)) === memberName(entry.name);
  return isPlain ? `"${name}"` : `"${name}", ${binding(entry)}`;
}
