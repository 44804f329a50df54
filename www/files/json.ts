import { InputError, messageOf } from "../common/problems";
import { counted, grouped } from "../common/words";
import { MAX_RANK } from "../tensors/layout";
import type { ColumnFate } from "./account";
import { packed } from "./packed";
import { tableOf } from "./table";
import { namesOf, quote, type Values } from "./values";

const MOST_NAMED_ARRAYS = 20;
const MOST_CELLS = 10_000_000;
/** An escape, a quote, a bracket, a colon or a number, with the colon that would make it a key. Python's `json` also writes NaN and Infinity. */
const TOKEN = /\\.|["[\]{}:]|(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|-?Infinity|NaN)(?:\s*:)?/g;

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
function marked(json: string): { text: string; keys: number } {
  let inString = false;
  let depth = 0;
  let keys = 0;
  const text = json.replace(TOKEN, (token) => {
    if (token === '"') inString = !inString;
    if (token === '"' && inString) return `"'`;
    if (token === ":" && !inString) keys++;
    if (inString || token === '"' || token[0] === "\\" || token.endsWith(":")) return token;
    if ("]}".includes(token)) depth--;
    else if (!"[{".includes(token)) return `"#${token}"`;
    else if (++depth > MAX_RANK) throw new InputError(`Its lists are nested more than ${MAX_RANK} deep.`);
    return token;
  });
  return { text, keys };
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

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const inner = Object.values(value);
  return inner.reduce((sum: number, item) => sum + countKeys(item), Array.isArray(value) ? 0 : inner.length);
}

/** Undefined unless the lists make a block, with no object in it. */
function shapeOf(value: unknown): number[] | undefined {
  const shape: number[] = [];
  for (let first = value; Array.isArray(first); first = first[0]) shape.push(first.length);
  const fits = (item: unknown, axis: number): boolean =>
    Array.isArray(item)
      ? item.length === shape[axis] && item.every((inner) => fits(inner, axis + 1))
      : axis === shape.length && !isRecord(item);
  return fits(value, 0) ? shape : undefined;
}

function fromLists(value: unknown): Values {
  const leaves: unknown[] = [value].flat(MAX_RANK + 1);
  const shape = shapeOf(value);
  const values = (shape && packed(leaves.map(literal), shape)) ?? { data: literal(value), remarks: [] };
  const nulls = leaves.filter((leaf) => leaf === null).length;
  if (nulls > 0) values.remarks.unshift(`${counted(nulls, "missing value")} became NaN.`);
  return values;
}

/** A table of the plain fields, and a tensor for each field whose lists are all alike. */
function fromRecords(records: Record<string, unknown>[]): Values[] {
  const keys = [...new Set(records.flatMap(Object.keys))];
  if (keys.length === 0) throw new InputError("Its records hold no values.");
  if (keys.length * records.length > MOST_CELLS)
    throw new InputError(`Its records make a table of more than ${grouped(MOST_CELLS)} cells.`);

  const lists: Values[] = [];
  const fates = keys.map((key): ColumnFate | undefined => {
    const fields = records.map((record) => record[key] ?? null);
    if (!fields.some((field) => typeof field === "object" && field !== null)) return undefined;
    if (!shapeOf(fields)) return "nested";
    lists.push({ ...fromLists(fields), name: key.slice(1) });
    return "lists";
  });
  if (fates.every(Boolean)) {
    const others = namesOf(keys.flatMap((key, at) => (fates[at] === "nested" ? quote(key.slice(1)) : [])));
    if (lists.length === 0)
      throw new InputError(`Its records hold only objects or uneven lists, in ${others}.`);
    if (others) lists[0].remarks.push(`Left out ${others}, where there are objects or uneven lists.`);
    return lists;
  }

  const cell = (field: unknown): string =>
    typeof field === "string" ? field.slice(1) : typeof field === "boolean" ? literal(field) : "";
  const [header, ...kept] = [keys, ...records.map((record) => keys.map((key) => record[key]))].map(
    (fields, number) => ({ number, text: "", cells: fields.map(cell) }),
  );
  return [tableOf({ rows: { header: [header], kept }, separator: "," }, fates), ...lists];
}

const valuesOf = (value: unknown): Values[] =>
  Array.isArray(value) && value.length > 0 && value.every(isRecord) ? fromRecords(value) : [fromLists(value)];

function fromObject(object: Record<string, unknown>): Values[] {
  const entries = Object.entries(object);
  const found = entries.flatMap(([key, field]) =>
    Array.isArray(field) ? valuesOf(field).map((values) => ({ name: key.slice(1), ...values })) : [],
  );
  if (found.length === 0) throw new InputError("It holds no list of values at its top level.");
  const others = entries.flatMap(([key, field]) => (Array.isArray(field) ? [] : quote(key.slice(1))));
  if (others.length > 0)
    found[0].remarks.push(
      `Left out ${namesOf(others)}, which ${others.length > 1 ? "are not lists" : "is not a list"}.`,
    );
  return found;
}

/** Nested lists, a list of records, or an object of either. */
export function readJson(typed: string): Values[] {
  const { text, keys } = marked(typed);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The unmarked text gives the true place of the mistake.
    parseJson(typed.replace(/-?Infinity|NaN/g, (word) => "0".padEnd(word.length)));
    throw new InputError("It is not valid JSON.");
  }
  const found = isRecord(value) ? fromObject(value) : valuesOf(value);
  if (found.length > MOST_NAMED_ARRAYS)
    throw new InputError(`It holds more than ${MOST_NAMED_ARRAYS} separate lists.`);
  if (keys > 0 && keys > countKeys(value))
    found[0].remarks.push("Left out the earlier values of a key that comes twice in one object.");
  return found;
}
