import { InputError, messageOf } from "../common/problems";
import { grouped } from "../common/words";
import { MAX_RANK } from "../tensors/layout";
import { quote } from "./grid";
import { tableOf } from "./table";
import { namesOf, type Values } from "./values";

const MOST_NAMED_ARRAYS = 20;
const MOST_CELLS = 10_000_000;
/** An escape, a quote, a bracket or a number, with the colon that would make it a key. Python's `json` also writes NaN and Infinity. */
const TOKEN = /\\.|["[\]{}]|(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|-?Infinity|NaN)(?:\s*:)?/g;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(
      `It is not valid JSON: ${messageOf(error)
        .replace(/\s+/g, " ")
        .replace(/ is not valid JSON$/, "")}.`,
    );
  }
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Parsing would make 1.0 an integer and round a large int64, so numbers go through as strings.
 * Every string then begins with a mark: `#` for a number's own digits and `'` for text.
 */
function marked(json: string): string {
  let inString = false;
  let depth = 0;
  return json.replace(TOKEN, (token) => {
    if (token === '"') inString = !inString;
    if (token === '"' && inString) return `"'`;
    if (inString || token === '"' || token[0] === "\\" || token.endsWith(":")) return token;
    if ("]}".includes(token)) depth--;
    else if (!"[{".includes(token)) return `"#${token}"`;
    else if (++depth > MAX_RANK) throw new InputError(`Its lists are nested more than ${MAX_RANK} deep.`);
    return token;
  });
}

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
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
  if (keys.length === 0) throw new InputError("Its records hold no values.");
  if (keys.length * value.length > MOST_CELLS)
    throw new InputError(`Its records make a table of more than ${grouped(MOST_CELLS)} cells.`);
  const cell = (field: unknown): string =>
    typeof field === "string" ? field.slice(1) : field == null ? "" : literal(field);
  const rows = [keys, ...value.map((record) => keys.map((key) => record[key]))].map((fields, number) => ({
    number,
    cells: fields.map(cell),
  }));
  return tableOf({ rows, separator: ",", remarks: [] }, 1);
}

/** Nested lists, a list of records, or an object of either. */
export function readJson(typed: string): Values[] {
  const text = marked(typed);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The unmarked text gives the true place of the mistake.
    parseJson(typed.replace(/-?Infinity|NaN/g, (word) => "0".padEnd(word.length)));
    throw new InputError("It is not valid JSON.");
  }
  if (!isRecord(value)) return [valuesOf(value)];
  const lists = Object.entries(value).filter(([, field]) => Array.isArray(field));
  if (lists.length === 0) throw new InputError("It holds no list of values at its top level.");
  if (lists.length > MOST_NAMED_ARRAYS)
    throw new InputError(`It holds more than ${MOST_NAMED_ARRAYS} separate lists.`);
  const found = lists.map(([key, field]) => ({ ...valuesOf(field), name: key.slice(1) }));
  const others = Object.entries(value).flatMap(([key, field]) =>
    Array.isArray(field) ? [] : quote(key.slice(1)),
  );
  if (others.length > 0) found[0].remarks.push(`Left out ${namesOf(others)}, where there is no list.`);
  return found;
}
