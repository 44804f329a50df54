// js/generated/classes: each class of objects, with its members from the API table.
import { existsSync } from "node:fs";
import { inRoot } from "../lib/paths.js";
import { BINDING_IMPORTS, binding, definition } from "./bindings.js";
import { CHAINING, chainedModule } from "./chained.js";
import { withDTypes } from "./dtypes.js";
import { classNames, isClass, isInJavaScript, isMember, lastPart, memberName, ownerOf } from "./names.js";
import { docComment, overloads } from "./signatures.js";
import { resultType, TYPE_IMPORTS } from "./types.js";

/** Members that js/objects/ writes by hand. */
const HAND_WRITTEN = new Set(["Variable.constraint"]);

/** A class with habits of its own, such as `GradientTape`, extends `GradientTapeBase` of js/objects/gradient-tape.ts. */
function baseOf(name) {
  const file = name.replace(/(?<=.)[A-Z]/g, "-$&").toLowerCase();
  return existsSync(inRoot(`js/objects/${file}.ts`))
    ? { base: `${name}Base`, file }
    : { base: "CoreObject", file: "core-object" };
}

/** A constructor that is not named after its class, like `InteractiveSession`, makes a subclass. */
function classesOf(table) {
  const entries = table.filter((entry) => isInJavaScript(entry) && !HAND_WRITTEN.has(entry.name));
  const constructors = entries.filter(isClass);
  const names = classNames(entries);
  const main = names.map((name) => ({
    name,
    ...baseOf(name),
    create: constructors.find((entry) => lastPart(entry.name) === name),
    members: entries.filter((entry) => isMember(entry) && ownerOf(entry) === name),
  }));
  const subclasses = constructors
    .filter((entry) => !names.includes(lastPart(entry.name)))
    .map((create) => ({ name: lastPart(create.name), base: create.returns, create, members: [] }));
  return [...main, ...subclasses];
}

function define({ name, base, create, members }) {
  const body = create ? `static [CREATE] = ${binding(create, "bindConstructor")};` : "";
  const definitions = members.map((member) => {
    const key = memberName(member.name);
    if (member.form === "static")
      return `${name}.${key} = defineFunction(${definition(member, `${name}.${key}`)});`;
    const definer = member.form === "property" ? "defineGetter" : "defineMethod";
    return `${definer}(${name}, ${definition(member, key)});`;
  });
  // Consoles show the name, which minifying would otherwise take.
  return [`export class ${name} extends ${base} {static name = "${name}"; ${body}}`, ...definitions].join(
    "\n",
  );
}

function declare({ name, base, create, members }) {
  const declarations = members.map((member) => {
    const key = memberName(member.name);
    // Like a tensor's, this shape is typed for eager values.
    const type = member.name === "IndexedSlices.shape" ? "number[]" : resultType(withDTypes(member));
    if (member.form === "property") return `${docComment(member)}\nreadonly ${key}: ${type};`;
    return overloads(member, member.form === "static" ? `static ${key}` : key);
  });
  const body = [create ? overloads(create, "constructor") : "", ...declarations].join("\n");
  const [own, passed] = ["Tensor", "Variable"].includes(name)
    ? ["<Carried extends DType = DType>", "<Carried>"]
    : ["", ""];
  return [
    create ? docComment(create) : "",
    `export declare class ${name}${own} extends ${base}${passed} {\n${body}\n}`,
    ...(CHAINING.includes(name) ? [`export interface ${name}${own} extends Chained {}`] : []),
  ].join("\n");
}

export function classModule(table) {
  const classes = classesOf(table);
  const main = classes.filter(({ file }) => file);
  const baseImports = new Set(
    main.map(({ base, file }) => `import { ${base} } from "../objects/${file}.js";`),
  );
  const prototypes = main.map(({ name }) => `prototypes.${name} = ${name}.prototype;`);
  const imports = [
    'import { prototypes } from "../adopt.js";',
    'import { CREATE } from "../objects/core-object.js";',
    BINDING_IMPORTS,
    ...baseImports,
  ];
  const chained = chainedModule(table);
  return {
    names: classes.map(({ name }) => name),
    code: [...imports, ...classes.map(define), ...prototypes, ...chained.code],
    types: [TYPE_IMPORTS, ...baseImports, ...classes.map(declare), ...chained.types],
  };
}
