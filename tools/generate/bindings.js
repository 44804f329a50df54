import { camelCase, givesTensorShape, lastPart } from "./names.js";

export const BINDING_IMPORTS =
  'import { asFunction, bind, bindBlock, bindConstructor, defineGetter, defineMethod } from "../bind.js";';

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

/** The source of the call that binds an entry. */
export function binding(entry, binder = "bind") {
  const isBlock = entry.returns === "Scope";
  const args = [entry.name, ...(isBlock ? [camelCase(lastPart(entry.name))] : []), layoutOf(entry)];
  const source = args.map((value) => JSON.stringify(value)).filter((text) => text !== "{}");
  const bound = `${isBlock ? "bindBlock" : binder}(${source.join(", ")})`;
  return givesTensorShape(entry) ? `(args) => new TensorShape(${bound}(args))` : bound;
}
