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

/** A document has one mode and one session, which the Workbench looks after. */
const MANAGED =
  /^TensorShape\.|\.(enter|exit)$|\.eval$|^Operation\.run$|Session(?!\.run$)|disable_(eager|v2)|enable_(eager|v2)|reset_default_graph/;

const required = (name: string, kind: string): Parameter => ({
  name,
  kind,
  default: null,
  keyword_only: false,
  variadic: false,
});

/** Python's syntax, offered as steps. */
const SYNTAX: TableEntry[] = [
  {
    name: INDEX,
    summary: "Takes a part of a tensor, as square brackets do: 0, 1:3, ::-1.",
    parameters: [required("tensor", "tensor"), required("at", "index")],
    returns: "tensor",
  },
  {
    name: END,
    summary: "Ends the `with` block that a tape or a scope began.",
    parameters: [],
    returns: "none",
  },
].map((entry) => ({ aliases: [], form: "function", family: "syntax", python_only: false, ...entry }));

export function offeredEntries(table: TableEntry[]): TableEntry[] {
  const offered = table.filter(
    (entry) => entry.form !== "internal" && !entry.python_only && !MANAGED.test(entry.name),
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

export const opensBlock = (entry: TableEntry): boolean =>
  entry.name === "GradientTape" || entry.returns === "Scope";

export const isPlaceholder = (op: string): boolean => actionOf(op).startsWith("placeholder");

/** These exist only in a graph. */
const NEEDS_GRAPH =
  /placeholder$|^(Session|Operation|Optimizer)\.|^Tensor\.name$|\.(op|graph|initial_value|to_proto)$|^gradients$|_by_name$/;

export const needsGraph = (op: string): boolean => NEEDS_GRAPH.test(op);

export const isFed = ({ op, feed }: Step): boolean => isPlaceholder(op) && !!feed?.trim();

export const isRandom = (entry: TableEntry): boolean =>
  /random|truncated_normal|Generator/.test(entry.name) ||
  entry.parameters.some(({ name }) => name === "seed");

/** Whether a step's name can stand in this parameter. Elsewhere a word means itself. */
export const takesReferences = ({ kind }: Parameter): boolean =>
  !["text", "dtype", "bool", "index"].includes(kind);
