// Which bundles a cell calls for, judged from its text alone, which may be a paste that Python must repair.
import type { Bundle } from "../../../python/host/bundles";

const STRING_OR_COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*/g;
const IMPORT = /\bfrom[ \t]+(\w+)[\w.]*[ \t]+import\b|\bimport[ \t]+([\w., \t]+)/g;

export function bundlesCalledFor(source: string, catalog: Record<string, Bundle>): string[] {
  const code = source.replace(STRING_OR_COMMENT, "$1");
  const pairs = [...code.matchAll(/\b(?=(\w+\.\w+))/g)].map(([, pair]) => pair);
  const words = new Set([...(code.match(/\w+/g) ?? []), ...pairs]);
  const imported = new Set(
    [...code.matchAll(IMPORT)].flatMap(([, from, list]) => from ?? list.split(",").map(firstWord)),
  );
  const isCalledFor = (bundle: Bundle): boolean =>
    bundle.imports.some((name) => imported.has(name)) || bundle.words.some((word) => words.has(word));
  return Object.keys(catalog).filter((name) => isCalledFor(catalog[name]));
}

const firstWord = (text: string): string => text.match(/\w+/)?.[0] ?? "";
