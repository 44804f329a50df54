// Values in nests of arrays and plain objects. An object's keys are visited in sorted order.
import { MAX_DEPTH, tooDeep } from "../wire/nests.js";
import { isPlainObject } from "../wire/values.js";

/** The same nest with other leaves. `path` is where a leaf stands, such as `.layers[0]`. */
export function mapLeaves(
  nest: unknown,
  change: (leaf: unknown, path: string) => unknown,
  path = "",
  depth = 0,
): unknown {
  if (depth > MAX_DEPTH) throw tooDeep();
  if (Array.isArray(nest))
    return Array.from(nest, (item, index) => mapLeaves(item, change, `${path}[${index}]`, depth + 1));
  if (!isPlainObject(nest)) return change(nest, path);
  const copy = { ...nest };
  for (const key of Object.keys(copy).sort())
    copy[key] = mapLeaves(copy[key], change, `${path}.${key}`, depth + 1);
  return copy;
}

export function leavesOf(nest: unknown): unknown[] {
  const leaves: unknown[] = [];
  mapLeaves(nest, (leaf) => leaves.push(leaf));
  return leaves;
}

/** The same nest, with these leaves in order. */
export function withLeaves(nest: unknown, leaves: readonly unknown[]): unknown {
  let next = 0;
  return mapLeaves(nest, () => leaves[next++]);
}

/** Text that is equal for two nests exactly when they have one structure, and `describe` agrees on their leaves. */
export function outline(nest: unknown, describe: (leaf: unknown) => string): string {
  const sorted = (_key: string, part: unknown) =>
    isPlainObject(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part;
  return JSON.stringify(mapLeaves(nest, describe), sorted);
}
