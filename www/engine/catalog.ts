// The functions that a step can call: the core's API table, as the Workbench sees it.
import type { TableEntry as CoreEntry, Parameter } from "../../js/wire/index";
import type { Step } from "../document/format";

export type { Parameter };

export interface TableEntry extends CoreEntry {
  /** How a program reaches a class's own function, whose name in the table leaves out the class's module. */
  path?: string;
}

export const PLACEHOLDER = "compat.v1.placeholder";
export const RUN = "Session.run";
export const INDEX = "index";
export const END = "end";

const required = (name: string, kind: string, start: string | null = null): Parameter => ({
  name,
  kind,
  default: null,
  keyword_only: false,
  variadic: false,
  start,
});

/** An entry for a step that the core does not have. */
export const BLANK_ENTRY: Omit<TableEntry, "name"> = {
  aliases: [],
  form: "function",
  family: "",
  python_only: false,
  summary: "",
  example: "",
  nature: null,
  step: null,
  module: null,
  parameters: [],
  returns: "none",
};

/** Python's syntax, offered as steps. */
const SYNTAX: TableEntry[] = [
  {
    ...BLANK_ENTRY,
    name: INDEX,
    family: "syntax",
    summary: "Takes a part of a tensor, as square brackets do: 0, 1:3, ::-1.",
    nature: "moves",
    step: "part",
    parameters: [required("tensor", "tensor"), required("at", "index", "0")],
    returns: "tensor",
  },
  {
    ...BLANK_ENTRY,
    name: END,
    family: "syntax",
    summary: "Ends the `with` block that a tape or a scope began.",
  },
];

export function offeredEntries(table: TableEntry[]): TableEntry[] {
  const offered = table.filter(
    (entry) => entry.form !== "internal" && !entry.python_only && entry.nature !== "managed",
  );
  return [...offered, ...SYNTAX].map((entry) => {
    if (entry.name === RUN) return { ...entry, parameters: entry.parameters.slice(1) };
    const owner =
      entry.form === "static" &&
      table.find(({ form, name }) => form === "constructor" && entry.name.startsWith(`${actionOf(name)}.`));
    return owner ? { ...entry, path: `${owner.name}.${actionOf(entry.name)}` } : entry;
  });
}

export type Catalog = Map<string, TableEntry>;

/** By every name that each function has. */
export const catalogOf = (entries: TableEntry[]): Catalog =>
  new Map(entries.flatMap((entry) => [...entry.aliases, entry.name].map((name) => [name, entry] as const)));

/** The last part of a function's name, which is how the page's own rules know it. */
export const actionOf = (op: string): string => op.slice(op.lastIndexOf(".") + 1);

/** The second modules that these steps need. */
export const modulesOf = (entries: (TableEntry | undefined)[]): NonNullable<TableEntry["module"]>[] => [
  ...new Set(entries.flatMap((entry) => entry?.module ?? [])),
];

export const opensBlock = (entry: TableEntry): boolean =>
  entry.name === "GradientTape" || entry.returns === "Scope";

export const isPlaceholder = (op: string): boolean => actionOf(op).startsWith("placeholder");

export const isFed = ({ op, feed }: Step): boolean => isPlaceholder(op) && !!feed?.trim();

export const isRandom = ({ nature }: TableEntry): boolean => nature === "random";

/** Whether a step's name can stand in this parameter. Elsewhere a word means itself. */
export const takesReferences = ({ kind }: Parameter): boolean =>
  !["text", "dtype", "bool", "index"].includes(kind);
