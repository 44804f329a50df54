// Every name of the built package, with the parameters that the API table gives it.
import { camelCase, isMember, memberName, ownerOf, ownParameters, publicPaths } from "./names.js";

const NOTICE = "# The package's released API. A line that changes or goes breaks someone's program.";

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
  const isClass =
    path.length === 1 && value?.prototype && /^[A-Z]/.test(path[0]) && !(value.prototype instanceof Error);
  const statics = isClass ? Object.keys(value).filter((name) => name !== "create") : [];
  const members = isClass ? membersOf(value.prototype) : [];
  return [path, ...[...statics, ...members].map((name) => [...path, name])].map((parts) => parts.join("."));
}

export async function apiSnapshot(table) {
  const entries = publicPaths(table);
  for (const entry of table.filter(isMember))
    entries.set(`${ownerOf(entry)}.${memberName(entry.name)}`, entry);
  const show = ({ name, default: value }) => camelCase(name) + (value === null ? "" : `=${value}`);
  const lines = [...new Set(pathsIn(await import("tensorpad"), []))].sort().map((path) => {
    const entry = entries.get(path);
    return entry && entry.form !== "property"
      ? `${path}(${ownParameters(entry).map(show).join(", ")})`
      : path;
  });
  return [NOTICE, ...lines, ""].join("\n");
}
