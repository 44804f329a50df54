// js/generated/api: the functions and namespaces under `tf`.
import { BINDING_IMPORTS, binding } from "./bindings.js";
import { camelCase, isClass, lastPart, publicPaths } from "./names.js";
import { docComment, overloads, TYPE_IMPORTS } from "./signatures.js";

/** The `$` keeps these apart from the exports and from reserved words. */
const localName = (entry) =>
  isClass(entry) ? lastPart(entry.name) : `$${camelCase(entry.name).replaceAll(".", "$")}`;

/** Nested Maps, whose leaves are entries. */
function namespaces(paths) {
  const top = new Map();
  for (const [path, entry] of paths) {
    let namespace = top;
    for (const part of path.split(".").slice(0, -1)) {
      if (!namespace.has(part)) namespace.set(part, new Map());
      namespace = namespace.get(part);
    }
    namespace.set(lastPart(path), entry);
  }
  return top;
}

function valueOfNode(node) {
  if (!(node instanceof Map)) return localName(node);
  return `{ ${[...node].map(([name, child]) => `${name}: ${valueOfNode(child)}`).join(", ")} }`;
}

const commentOf = (node) => (node instanceof Map ? "" : `${docComment(node)}\n`);

function typeOfNode(node) {
  if (!(node instanceof Map)) return `typeof ${localName(node)}`;
  return `{\n${[...node].map(([name, child]) => `${commentOf(child)}readonly ${name}: ${typeOfNode(child)};`).join("\n")}\n}`;
}

export function functionModule(table, classNames) {
  const paths = publicPaths(table);
  const functions = [...new Set(paths.values())].filter((entry) => !isClass(entry));
  const exported = [...namespaces(paths)].filter(([name]) => !classNames.includes(name));
  const classes = [`import { ${classNames} } from "./classes.js";`, `export { ${classNames} };`];
  return {
    code: [
      BINDING_IMPORTS,
      ...classes,
      ...functions.map((entry) => `const ${localName(entry)} = asFunction(${binding(entry)});`),
      ...exported.map(([name, node]) => `export const ${name} = ${valueOfNode(node)};`),
    ],
    types: [
      TYPE_IMPORTS,
      ...classes,
      ...functions.map((entry) => overloads(entry, `declare function ${localName(entry)}`)),
      ...exported.map(
        ([name, node]) => `${commentOf(node)}export declare const ${name}: ${typeOfNode(node)};`,
      ),
    ],
  };
}
