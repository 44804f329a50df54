// The built package's API as text: every name, with the types and defaults that it is declared with.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { filesIn } from "../lib/files.js";
import { CHAINING, chainedMethods } from "./chained.js";
import { camelCase, isMember, memberName, ownerOf, publicPaths, withoutPythonClasses } from "./names.js";
import { summaryOfTypes } from "./signatures.js";

const NOTICE = `# The package's released API. A line that changes or goes breaks someone's program.
# _ is a parameter of TensorFlow's that takes only its default.`;

/** The members of a class, with those of the classes that it extends. */
function membersOf(prototype) {
  if (prototype === Object.prototype) return [];
  const own = Object.getOwnPropertyNames(prototype).filter((name) => name !== "constructor");
  return [...own, ...membersOf(Object.getPrototypeOf(prototype))];
}

function pathsIn(value, path) {
  if (typeof value === "object" && value !== null) {
    return Object.entries(value).flatMap(([name, member]) => pathsIn(member, [...path, name]));
  }
  const isClass = value?.prototype && /^[A-Z]/.test(path.at(-1)) && !(value.prototype instanceof Error);
  if (!isClass) return [path.join(".")];
  const members = [...Object.keys(value).filter((name) => name !== "name"), ...membersOf(value.prototype)];
  return [path.join("."), ...members.map((name) => `${value.name}.${name}`)];
}

async function names(table) {
  const entries = publicPaths(table);
  for (const entry of table.filter(isMember))
    entries.set(`${ownerOf(entry)}.${memberName(entry.name)}`, entry);
  for (const [name, entry] of chainedMethods(table))
    for (const owner of CHAINING) entries.set(`${owner}.${name}`, entry);
  return [...new Set(pathsIn(await import("tensorpad"), []))].sort().map((path) => {
    const entry = entries.get(path);
    if (!entry) return path;
    const isAlias = !isMember(entry) && path !== camelCase(entry.name);
    return path + (isAlias ? ` = ${camelCase(entry.name)}` : summaryOfTypes(entry));
  });
}

/** The declarations of what js/ writes by hand, without their comments and imports. */
function handWritten() {
  const files = filesIn("dist").filter(
    (file) => file.endsWith(".d.ts") && !/generated.\w+\.d\.ts$/.test(file),
  );
  return files.flatMap((file) => {
    const lines = readFileSync(file, "utf8")
      .replace(/\/\*.*?\*\//gs, "")
      .split(/\r?\n/);
    return [`\n# ${basename(file)}`, ...lines.filter((line) => !/^(\s*$|import |export \{\};)/.test(line))];
  });
}

export const apiSnapshot = async (table) =>
  [NOTICE, ...(await names(withoutPythonClasses(table))), ...handWritten(), ""].join("\n");
