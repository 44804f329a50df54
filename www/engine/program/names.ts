// How a program says a step's name, and reaches a part of its value.
import { camelCase, describe, Handle } from "../../../js/wire/index";
import { classOf } from "../outcome";
import type { Planned } from "../plan";
import type { Language } from "../results";
import { quoted } from "./literals";

/** Names that a step may have and that the program needs, each with the names that it would turn into. */
const NEEDED: Record<Language, RegExp> = {
  Python: /^(__\w+__|get_ipython|ast|json|pathlib)_*$/,
  JavaScript: /^((Big)?(Int|Uint|Float)\d+Array|Symbol|entered)_*$/,
};

export const nameCode = (name: string, language: Language): string =>
  NEEDED[language].test(name) ? `${name}_` : name;

let methods: Set<string> | undefined;

function isMethod(owner: Handle, key: string): boolean {
  methods ??= new Set(describe().flatMap(({ form, name }) => (form === "method" ? name : [])));
  return methods.has(`${classOf(owner)}.${key}`);
}

/** A dict and a named tuple leave the core alike. A step has a dict only if it, or one before it, asked for one. */
function hasDicts(planned: Planned, seen = new Set<Planned>()): boolean {
  if (seen.has(planned)) return false;
  seen.add(planned);
  return (
    planned.entry.name.endsWith("get_config") ||
    planned.args.some(
      ({ parameter, expression }) => parameter.kind !== "feeds" && expression.kind === "dict",
    ) ||
    (planned.entry.returns === "any" && [...planned.inputs.values()].some((input) => hasDicts(input, seen)))
  );
}

/** What follows the code of `owner`, which `maker` made, to give its part. */
export function partCode(
  maker: Planned | undefined,
  owner: unknown,
  key: string | number,
  language: Language,
): string {
  const python = language === "Python";
  if (typeof key === "number") return python || key >= 0 ? `[${key}]` : `.at(${key})`;
  if (owner instanceof Handle) return `.${python ? key : camelCase(key)}${isMethod(owner, key) ? "()" : ""}`;
  const own = Object.hasOwn(Object(owner), key) ? key : camelCase(key);
  if (!python) return /^[A-Za-z_]\w*$/.test(own) ? `.${own}` : `[${quoted(own)}]`;
  if ((maker && hasDicts(maker)) || !/^[A-Za-z]\w*$/.test(key)) return `[${quoted(own)}]`;
  return `.${key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;
}

const holdsObjects = (value: unknown): boolean =>
  value instanceof Handle ||
  (typeof value === "object" && value !== null && Object.values(value).some(holdsObjects));

/** The parts of a step's value that the page shows one by one, each with its code. */
export function partsOf(
  maker: Planned,
  value: unknown,
  code: string,
  language: Language,
): [string, unknown][] {
  if (value instanceof Handle || !holdsObjects(value)) return [[code, value]];
  return Object.entries(value as object).flatMap(([key, part]) =>
    partsOf(
      maker,
      part,
      code + partCode(maker, value, Array.isArray(value) ? Number(key) : key, language),
      language,
    ),
  );
}
