// What a cell gave, in the form that Jupyter's notebook format has for it.
import * as v from "valibot";
import { jsonObject } from "./format";

export const lines = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((text) => [text].flat().join("")),
);
const isJson = (type: string): boolean => /^application\/(.*\+)?json$/.test(type);

/** One thing in several forms, by MIME type. All but JSON is text, and a bitmap is in base64. */
export const mimeBundle = v.pipe(
  jsonObject,
  v.check((data) => Object.entries(data).every(([type, form]) => isJson(type) || v.is(lines, form))),
  v.transform((data) =>
    Object.fromEntries(
      Object.entries(data).map(([type, form]) => [type, isJson(type) ? form : v.parse(lines, form)]),
    ),
  ),
);

export const streamName = v.picklist(["stdout", "stderr"]);
const shown = { data: mimeBundle, metadata: v.optional(jsonObject, () => ({})) };

const output = v.variant("output_type", [
  v.object({ output_type: v.literal("stream"), name: v.fallback(streamName, "stdout"), text: lines }),
  v.object({ output_type: v.literal("display_data"), ...shown }),
  v.object({ output_type: v.literal("execute_result"), ...shown }),
  v.object({
    output_type: v.literal("error"),
    ename: v.string(),
    evalue: v.string(),
    traceback: v.array(v.string()),
  }),
]);

const UNREADABLE: Output = {
  output_type: "display_data",
  data: { "text/plain": "An output was left out, since it is not in Jupyter's format." },
  metadata: {},
};

/** A cell's last run: its number among the runs, and its outputs. */
export const result = v.object({
  count: v.fallback(v.nullable(v.pipe(v.number(), v.safeInteger(), v.minValue(0))), null),
  outputs: v.array(v.fallback(output, UNREADABLE)),
});

export type Result = v.InferOutput<typeof result>;
/** By the id of the cell. */
export type Results = Map<string, Result>;
export type MimeBundle = v.InferOutput<typeof mimeBundle>;
export type Output = v.InferOutput<typeof output>;
export type Stream = Extract<Output, { output_type: "stream" }>;
export type Display = Extract<Output, { data: unknown }>;
