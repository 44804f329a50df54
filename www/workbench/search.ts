import { actionOf, type Catalog, PLACEHOLDER, RUN, type TableEntry } from "../engine/catalog";
import { MEANINGS } from "./meanings";

const COMMON: Record<string, string[]> = {
  "Make a tensor": [
    "constant",
    "zeros",
    "ones",
    "zeros_like",
    "ones_like",
    "fill",
    "range",
    "random.normal",
    "random.uniform",
  ],
  "Change one": [
    "cast",
    "reshape",
    "Tensor.set_shape",
    "transpose",
    "index",
    "add",
    "multiply",
    "matmul",
    "reduce_sum",
  ],
  "Keep state": [
    "Variable",
    "Variable.assign",
    "Variable.assign_add",
    "raw_ops.VarHandleOp",
    "raw_ops.AssignVariableOp",
    "raw_ops.ReadVariableOp",
    "random.set_seed",
  ],
  "Run a graph": [PLACEHOLDER, RUN],
};

/** In `cross-entropy`, and not in `a-b`. */
const HYPHEN = /(\w\w)-(?=\w\w)/g;

const squeezed = (text: string): string =>
  text
    .toLowerCase()
    .replace(/^tf\.|[\s_]|\(\)$/g, "")
    .replace(HYPHEN, "$1");

/** The functions that the query is another word for, and those with such a word that it begins. */
function meaningsOf(query: string): [meant: string[], begun: string[]] {
  // In `a + b` and `x**y` only the symbol says what is wanted.
  const wanted = squeezed(query.match(/^\w+\s*([-+*/@%^<>=!&|]+)\s*\w+$/)?.[1] ?? query);
  const having = (test: (word: string) => boolean): string[] =>
    MEANINGS.filter(({ word }) => test(squeezed(word))).map(({ name }) => name);
  const own = having((word) => word === squeezed(query));
  return [own.length ? own : having((word) => word === wanted), having((word) => word.startsWith(wanted))];
}

/** Lower is better. Null when the entry does not match. */
function distance(entry: TableEntry, query: string, [meant, begun]: string[][]): number | null {
  const names = [entry.name, ...entry.aliases];
  const wanted = squeezed(query);
  const place = meant.indexOf(entry.name);
  if (names.some((name) => squeezed(name) === wanted)) return 0;
  if (place >= 0) return 1 + place / meant.length;
  if (names.some((name) => squeezed(actionOf(name)) === wanted)) return 3;
  if (names.some((name) => squeezed(actionOf(name)).startsWith(wanted))) return 4;
  if (begun.includes(entry.name)) return 5;
  if (names.some((name) => squeezed(name).includes(wanted))) return 6;
  const described = `${names} ${entry.family} ${entry.summary}`.toLowerCase();
  return query
    .toLowerCase()
    .replace(HYPHEN, "$1 ")
    .split(/\s+/)
    .every((word) => described.includes(word))
    ? 7
    : null;
}

/** The menu's groups: the best matches or, with nothing typed, the common steps and then every family. */
export function search(catalog: Catalog, query: string): [heading: string, entries: TableEntry[]][] {
  const entries = [...new Set(catalog.values())];
  const common = Object.entries(COMMON).map(([heading, names]): [string, TableEntry[]] => [
    heading,
    names.flatMap((name) => catalog.get(name) ?? []),
  ]);
  const isCommon = new Set(common.flatMap(([, group]) => group));
  if (query.trim()) {
    const meanings = meaningsOf(query.trim());
    const ranked = entries.flatMap((entry) => {
      const rank = distance(entry, query.trim(), meanings);
      return rank === null ? [] : { entry, rank: rank - (rank >= 3 && isCommon.has(entry) ? 0.5 : 0) };
    });
    return ranked.length
      ? [["Matches", ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry)]]
      : [];
  }
  const rest = entries.filter((entry) => !isCommon.has(entry));
  const families = [...new Set(rest.map((entry) => entry.family))];
  return [
    ...common,
    ...families.map((family): [string, TableEntry[]] => [
      `More: ${family}`,
      rest.filter((entry) => entry.family === family),
    ]),
  ];
}
