// The API table, as docs/boundary.md describes it.
import { call } from "./invoke.js";

export interface Parameter {
  name: string;
  kind: string;
  /** Python's source, or null when the parameter is required. */
  default: string | null;
  keyword_only: boolean;
  variadic: boolean;
}

export interface TableEntry {
  name: string;
  aliases: string[];
  form: "function" | "constructor" | "method" | "property" | "static" | "internal";
  family: string;
  python_only: boolean;
  summary: string;
  parameters: Parameter[];
  returns: string;
}

export const describe = (): TableEntry[] => call("core.describe") as TableEntry[];
