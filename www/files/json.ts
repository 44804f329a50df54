import Papa from "papaparse";
import { InputError } from "../common/problems";
import { readTable } from "./table";
import type { Values } from "./values";

const MAX_DEPTH = 254;
const MOST_NAMED_ARRAYS = 20;
/** Python's `json` also writes NaN and Infinity. */
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?(?:\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|Infinity)|NaN/g;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`It is not valid JSON: ${(error as Error).message}.`);
  }
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Every string begins with a mark: `#` for a number's own digits and `'` for text. */
function literal(value: unknown, depth = 0): string {
  if (depth > MAX_DEPTH) throw new InputError(`Its lists are nested more than ${MAX_DEPTH} deep.`);
  if (Array.isArray(value)) return `[${value.map((item) => literal(item, depth + 1)).join(", ")}]`;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (value === null) return "nan";
  if (typeof value !== "string")
    throw new InputError("It has an object where a number, a string or a list belongs.");
  return value[0] === "#"
    ? value.slice(1).replace("Infinity", "inf").replace("NaN", "nan")
    : JSON.stringify(value.slice(1));
}

function valuesOf(value: unknown): Values {
  if (!Array.isArray(value) || value.length === 0 || !value.every(isRecord))
    return { data: literal(value), remarks: [] };
  const keys = [...new Set(value.flatMap(Object.keys))];
  const cell = (field: unknown): string =>
    typeof field === "string" ? field.slice(1) : field == null ? "" : literal(field);
  const rows = [keys, ...value.map((record) => keys.map((key) => record[key]))];
  return readTable(
    Papa.unparse(
      rows.map((row) => row.map(cell)),
      { delimiter: "\t" },
    ),
  );
}

/** Nested lists, a list of records, or an object of either. */
export function readJson(text: string): Values[] {
  // Parsing would make 1.0 an integer and round a large int64, so numbers go through as text.
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    token[0] === '"' ? `"'${token.slice(1)}` : `"#${token}"`,
  );
  let value: unknown;
  try {
    value = JSON.parse(marked);
  } catch {
    // The unmarked text gives the true place of the mistake.
    parseJson(text);
  }
  if (!isRecord(value)) return [valuesOf(value)];
  const lists = Object.entries(value).filter(([, field]) => Array.isArray(field));
  if (lists.length === 0) throw new InputError("It holds no list of values at its top level.");
  if (lists.length > MOST_NAMED_ARRAYS)
    throw new InputError(`It holds more than ${MOST_NAMED_ARRAYS} separate lists.`);
  return lists.map(([key, field]) => ({ ...valuesOf(field), name: key.slice(1) }));
}
