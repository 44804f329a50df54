// js/generated/api: the functions and namespaces under `tf`.
import { BINDING_IMPORTS, definition } from "./bindings.js";
import { camelCase, isClass, lastPart, publicPaths } from "./names.js";
import { docComment, overloads } from "./signatures.js";
import { TYPE_IMPORTS } from "./types.js";

// The constants that namespaces hold.
const AUTO_REUSE = {
  name: "compat.v1.AUTO_REUSE",
  summary: "Find a variable, or else make it.",
  example:
    'with tf.compat.v1.variable_scope("layer", reuse=tf.AUTO_REUSE):\n    w = tf.get_variable("w", [2])',
};

const RESIZE_METHOD = {
  name: "image.ResizeMethod",
  summary: "The words that `image.resize` takes for its method.",
  example: "tf.image.resize(tf.zeros([2, 2, 1]), [4, 4], method=tf.image.ResizeMethod.BICUBIC)",
};
const CONSTANTS = [AUTO_REUSE, RESIZE_METHOD];

/** The members of namespaces that js/ writes by hand, since TensorFlow has none like them. */
const HAND_WRITTEN = Object.entries({
  files: ["Npy", "Npz", "Safetensors"].flatMap((format) => [`io.encode${format}`, `io.decode${format}`]),
  pixels: ["image.fromImageData", "image.toImageData"],
}).flatMap(([file, names]) => names.map((name) => ({ name, file })));

/** The `$` keeps these apart from the exports and from reserved words. */
const localName = (entry) =>
  isClass(entry) || CONSTANTS.includes(entry) || HAND_WRITTEN.includes(entry)
    ? lastPart(entry.name)
    : `$${camelCase(entry.name).replaceAll(".", "$")}`;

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

/** Exporting a function under another name takes fewer bytes than a constant that holds it. */
const exportOf = ([name, node]) =>
  node instanceof Map
    ? `export const ${name} = ${valueOfNode(node)};`
    : `export { ${localName(node)} as ${name} };`;

const commentOf = (node) =>
  node instanceof Map || HAND_WRITTEN.includes(node) ? "" : `${docComment(node)}\n`;

function typeOfNode(node) {
  if (!(node instanceof Map)) return `typeof ${localName(node)}`;
  return `{\n${[...node].map(([name, child]) => `${commentOf(child)}readonly ${name}: ${typeOfNode(child)};`).join("\n")}\n}`;
}

/** Lets a class within a namespace serve as a type: `tf.random.Generator`. */
function typeAlias([path, entry]) {
  const name = lastPart(path);
  const type = `import("./classes.js").${lastPart(entry.name)}`;
  return `export declare namespace ${path.slice(0, -name.length - 1)} { type ${name} = ${type}; }`;
}

export function functionModule(table, classNames) {
  const paths = publicPaths(table);
  const functions = [...new Set(paths.values())].filter((entry) => !isClass(entry));
  const nested = [...paths].filter(([path, entry]) => isClass(entry) && path.includes("."));
  const onlyNested = classNames.filter(
    (name) => !paths.has(name) && nested.some(([path]) => lastPart(path) === name),
  );
  const all = namespaces([
    ...paths,
    ...[...CONSTANTS, ...HAND_WRITTEN].map((member) => [member.name, member]),
  ]);
  const exported = [...all].filter(([name]) => !classNames.includes(name));
  const classes = [
    'import { AUTO_REUSE } from "../constants.js";',
    'import { ResizeMethod } from "../resize-method.js";',
    ...HAND_WRITTEN.map(({ name, file }) => `import { ${lastPart(name)} } from "../${file}.js";`),
    `import { ${classNames} } from "./classes.js";`,
    `export { ${classNames.filter((name) => !onlyNested.includes(name))} };`,
  ];
  return {
    code: [
      BINDING_IMPORTS,
      ...classes,
      ...functions.map(
        (entry) => `const ${localName(entry)} = defineFunction(${definition(entry, camelCase(entry.name))});`,
      ),
      ...exported.map(exportOf),
    ],
    types: [
      TYPE_IMPORTS,
      ...classes,
      // A user's own declarations must be able to name every class.
      `export type { ${onlyNested} };`,
      'export type { Chained } from "./classes.js";',
      ...nested.map(typeAlias),
      ...functions.map((entry) => overloads(entry, `declare function ${localName(entry)}`)),
      ...exported.map(
        ([name, node]) => `${commentOf(node)}export declare const ${name}: ${typeOfNode(node)};`,
      ),
    ],
  };
}
