// The API table, as docs/boundary.md describes it.
import { call } from "./invoke.js";

export interface Parameter {
  name: string;
  kind: string;
  /** Python's source, or null when the parameter is required. */
  default: string | null;
  keyword_only: boolean;
  variadic: boolean;
  /** The text that its field starts with in the Workbench. */
  start: string | null;
}

export interface TableEntry {
  name: string;
  aliases: string[];
  form: "function" | "constructor" | "method" | "property" | "static" | "internal";
  family: string;
  python_only: boolean;
  summary: string;
  example: string;
  nature: "managed" | "needs_graph" | "random" | "moves" | "broadcasts" | "casts" | "combines" | null;
  /** The name that a new step gives its result. */
  step: string | null;
  /** The second module that it needs. */
  module: "codecs" | "regex" | null;
  parameters: Parameter[];
  returns: string;
}

export const describe = (): TableEntry[] => call("core.describe") as TableEntry[];
