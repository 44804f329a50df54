import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { InputError } from "../../../www/common/problems.ts";
import { newDocument, newId } from "../../../www/document/format.ts";
import { readFile } from "../../../www/files/read.ts";
import { runBundle } from "./engine.js";

export const SAMPLES = new URL("../samples/", import.meta.url);

export const sample = (name) => readFileSync(new URL(name, SAMPLES));

export const read = (name, text, choices) => readFile(name, Buffer.from(text), choices);
export const literal = (...file) => read(...file).values[0].data.replace(/\s+/g, " ");
export const remarks = (...file) => read(...file).values[0].remarks.join(" ");

/** The constant that the page makes of what a reader found. */
export function runValues({ data, args }) {
  const key = newId();
  const doc = newDocument({ steps: [{ name: "x", op: "constant", args, file: { key, name: "a file" } }] });
  return runBundle({ doc, attachments: new Map([[key, data]]) })[0];
}

export const refuses = (action, words) =>
  assert.throws(action, (error) => error instanceof InputError && words.test(error.message));

/** One table, as different people and programs save it. */
export const TABLES = {
  clean: "1.5,2\n-3.25,1200\n",
  header: "a,b\n1.5,2\n-3.25,1200",
  "Excel in German": "\ufeffa;b\r\n1,5;2\r\n-3,25;1.200\r\n",
  "a title, empty rows and a footnote":
    "Marks, by term, 2024\n\n,\na,b\n1.5,2\n,\n-3.25,1200\n\nSource: us\n",
  "a padded title and an empty column": ";Marks;;\n;a;b;\n;1,5;2;\n;-3,25;1 200;\n",
  "a declared separator": "sep=|\na|b\n1.5|2\n-3.25|1200\n",
  "tabs, spaces and a true minus": "a\tb\r 1.5 \t2\r−3.25\t+1200\r",
  "quotes and thousands": '"a","b"\n"1.5","2"\n"-3.25","1,200"\n',
  "labels and totals": "who,a,b\nAnn,1.5,2\nBo,-3.25,1200\nTotal,-1.75,1202\n",
  "an unused column and an accountant's negative": "a,unused,b\n1.5,,2\n(3.25),,1200\n",
  pandas: ",0,1\n0,1.5,2\n1,-3.25,1200\n",
  savetxt: "# a b\n1.5 2\n-3.25  1200\n",
};
