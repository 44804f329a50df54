// How the API table's names and classes appear in JavaScript.

export const camelCase = (name) =>
  name.replace(/(?<=[a-z\d])_([a-z\d])/g, (_, letter) => letter.toUpperCase());

export const lastPart = (name) => name.split(".").at(-1);

export const isMember = (entry) => ["method", "property", "static"].includes(entry.form);

/** A constructor with a lower-case name, like `zeros_initializer`, is called without `new`. */
export const isClass = (entry) => entry.form === "constructor" && /^[A-Z]/.test(lastPart(entry.name));

export const ownerOf = (member) => member.name.split(".").at(-2);

export const memberName = (name) => camelCase(lastPart(name).replace("__call__", "call"));

export const givesTensorShape = ({ result }) => result.is === "object" && result.of === "TensorShape";

export function isInJavaScript(entry) {
  if (entry.python_only || entry.form === "internal") return false;
  return !isMember(entry) || !memberName(entry.name).startsWith("_");
}

/** The classes that these entries are members of, or return. */
export function classNames(entries) {
  const returned = entries.filter(({ result }) => result.is === "object").map(({ result }) => result.of);
  return [...new Set([...entries.filter(isMember).map(ownerOf), ...returned])];
}

/** Maps each dotted path under `tf` to its entry. A `compat.v1` name is also at the top, where it is free. */
export function publicPaths(table) {
  const entries = table.filter((entry) => isInJavaScript(entry) && !isMember(entry));
  const paths = new Map(
    entries.flatMap((entry) => [entry.name, ...entry.aliases].map((name) => [camelCase(name), entry])),
  );
  for (const [path, entry] of [...paths]) {
    const short = path.replace(/^compat\.v1\./, "");
    if (!paths.has(short)) paths.set(short, entry);
  }
  return paths;
}

/** The parameters that a caller gives, which leaves out `self`. */
export const ownParameters = (entry) => entry.parameters.filter(({ name }) => name !== "self");

/** The table without the members of unions that are of a class which only Python has. */
export function withoutPythonClasses(table) {
  const known = new Set(classNames(table.filter(isInJavaScript)));
  const isKnown = ({ is, of }) => is !== "object" || known.has(of);
  return JSON.parse(JSON.stringify(table), (_, value) =>
    value?.is === "union" ? { ...value, of: value.of.filter(isKnown) } : value,
  );
}
