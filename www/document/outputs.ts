// What a cell gave, in the form that Jupyter's notebook format has for it.
import * as v from "valibot";
import { jsonObject } from "./format";

const lines = v.pipe(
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

export const output = v.variant("output_type", [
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

export type MimeBundle = v.InferOutput<typeof mimeBundle>;
export type Output = v.InferOutput<typeof output>;
export type Stream = Extract<Output, { output_type: "stream" }>;
export type Display = Extract<Output, { data: unknown }>;
