// What the page and Python's worker say to each other. A cell can post anything, so the page checks it all.
import * as v from "valibot";
import type { Parts } from "../../../python/host/bundles";
import { jsonObject } from "../../document/format";
import { mimeBundle, streamName } from "../../document/outputs";
import { COMBINATIONS, OBSTACLES } from "../../tensors/accounts";
import { MAX_RANK } from "../../tensors/layout";
import { CHANGES, MOST_TRACED_CELLS, type Queries, type Subject } from "../../tensors/source";
import { FOLDER_ANSWERS, type FolderRequests } from "./folderProtocol";
import { bytes, doubles } from "./typedArrays";

export type FileName = "packages" | "wasm" | "stdlib" | "numpy" | "modules" | "core";
export type Files = Record<FileName, Uint8Array<ArrayBuffer>>;

const text = v.string();
const integer = v.pipe(v.number(), v.safeInteger());
const count = v.pipe(integer, v.minValue(0));
const real = v.union([v.number(), v.nan()]);
const sizes = v.pipe(v.array(count), v.maxLength(MAX_RANK));
const shape = v.nullable(v.pipe(v.array(v.nullable(integer)), v.maxLength(MAX_RANK)));
const few = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.pipe(v.array(item), v.maxLength(most));

const pair = { left: shape, right: shape };
const fault = v.union([
  v.object({ kind: v.picklist(["rank", "element_count"]), ...pair }),
  v.pipe(
    v.object({ kind: v.picklist(["dimension", "broadcast"]), ...pair, left_axis: count, right_axis: count }),
    v.transform(({ left_axis, right_axis, ...rest }) => ({
      ...rest,
      leftAxis: left_axis,
      rightAxis: right_axis,
    })),
  ),
  v.object({ kind: v.literal("required_rank"), shape, least: count, most: v.nullable(count) }),
  v.object({ kind: v.literal("axis"), shape, axis: integer }),
  v.object({ kind: v.literal("index"), shape, axis: count, index: integer }),
  v.object({ kind: v.literal("dtype_mismatch"), expected: text, actual: text }),
  v.object({ kind: v.literal("dtype_refused"), actual: text, allowed: few(text, 64) }),
  v.object({ kind: v.picklist(["needs_graph", "needs_session"]) }),
  v.object({ kind: v.picklist(["unfed", "uninitialized"]), name: text }),
]);

/** A statement's lines in three pieces: before a part of it, that part, and after it. */
const place = v.tuple([text, text, text]);
const operand = v.object({ dtype: text, shape });
const culprit = v.object({
  action: text,
  line: count,
  call: place,
  canRebind: v.boolean(),
  arguments: few(v.object({ parameter: text, place, tensor: v.nullable(operand) }), 64),
});

const cellError = v.object({
  failure: v.object({
    class: text,
    message: text,
    hint: v.nullish(text),
    op: v.nullish(text),
    /** What to call the fault's two sides, where they are not arguments of the user's call. */
    labels: v.optional(v.tuple([text, text])),
    // An error is worth showing even where its picture cannot be drawn.
    operands: v.fallback(v.nullish(few(operand, 64)), null),
    fault: v.fallback(v.nullish(fault), null),
  }),
  frames: few(v.object({ run: count, line: count, function: text, text }), 64),
  culprit: v.fallback(v.nullable(culprit), null),
  wantsTensorFlow1: v.boolean(),
});

const tensor = v.object({ id: count, dtype: text, shape: sizes });
const origin = { name: text, tensor };
const subject = v.object({
  ...origin,
  castFrom: v.optional(v.object(origin)),
  movedFrom: v.optional(few(v.object({ ...origin, cells: few(count, MOST_TRACED_CELLS) }), 2)),
  combinedFrom: v.optional(v.object({ inputs: few(v.object(origin), 2), rule: tensor })),
  composite: v.optional(
    v.object({ kind: v.picklist(["ragged", "sparse"]), shape, parts: few(tensor, MAX_RANK) }),
  ),
  printed: v.optional(text),
  facts: v.optional(few(v.tuple([text, text]), 16)),
});

/** A Keras model or layer. The first of its layers is itself. */
const model = v.object({
  name: text,
  kind: text,
  isBuilt: v.boolean(),
  parameters: count,
  trainable: count,
  layers: v.pipe(
    few(
      v.object({ name: text, kind: text, depth: count, outputs: few(shape, 64), weights: few(subject, 64) }),
      1000,
    ),
    v.nonEmpty(),
  ),
});

const MOST_NODES = 64;
const backwardNode = v.object({
  name: v.nullable(text),
  op: v.nullable(text),
  inputs: v.array(count),
  value: v.nullable(tensor),
  gradient: v.nullable(tensor),
  hasRowsOnly: v.boolean(),
  isRecorded: v.boolean(),
  isTarget: v.boolean(),
  source: v.nullable(count),
  stops: few(v.object({ source: count, cause: v.picklist(OBSTACLES) }), MOST_NODES),
});
const backward = v.object({
  nodes: v.pipe(
    few(backwardNode, MOST_NODES),
    v.minLength(1),
    v.check((nodes) => nodes.every(({ inputs }, at) => inputs.every((input) => input < at))),
  ),
  leftOut: count,
});

const position = few(integer, MAX_RANK);
const span = v.object({
  first: integer,
  last: integer,
  step: count,
  before: count,
  after: count,
  slides: v.boolean(),
});

const cellResult = v.object({
  value: v.nullable(text),
  /** The value is False, or booleans of which one is. That fails a check. */
  isFalse: v.boolean(),
  subjects: few(v.union([subject, model]), 16),
  /** That of the cell's last `tape.gradient`. */
  backward: v.fallback(v.nullish(backward), null),
  error: v.nullable(cellError),
  /** What was left out of pasted code, and why a gradient is None. */
  notes: few(text, 8),
  /** The bundles that the cell needed and Python did not have. */
  missed: v.optional(few(text, 64)),
});
const scopeListing = v.object({
  entries: few(v.object({ name: text, kind: text, dtype: text, shape }), 1000),
  more: count,
});
const completion = v.object({ label: text, type: v.picklist(["class", "function", "variable"]), info: text });
const lacking = v.object({ modules: v.array(text), names: v.array(text) });
const signature = v.object({ parameters: few(text, 256), summary: text });

export type CellResult = v.InferOutput<typeof cellResult>;
export type CellError = v.InferOutput<typeof cellError>;
export type Model = v.InferOutput<typeof model>;
export type Inspectable = Subject | Model;
export type ScopeListing = v.InferOutput<typeof scopeListing>;
export type Culprit = v.InferOutput<typeof culprit>;
export type Lacking = v.InferOutput<typeof lacking>;
export type Signature = v.InferOutput<typeof signature>;

export interface Requests extends Queries, FolderRequests {
  /** Without a snapshot to start from, it makes one. */
  start(files: Files, snapshot?: Uint8Array): Uint8Array<ArrayBuffer> | null;
  receive(bundle: string, parts: Parts): null;
  reset(tensorFlow1: boolean): null;
  run(cell: string, number: number, source: string): CellResult;
  /** Raises KeyboardInterrupt in the running cell. */
  interrupt(): null;
  /** Frees the tensors that a cell showed. */
  forget(cell: string): null;
  /** Jupyter runs magics itself, so for it they stay. */
  runnable(source: string, forJupyter: boolean): string;
  /** Takes the code cells as JSON, and makes them fit to be one script. */
  joined(sources: string): { cells: string[]; awaits: boolean };
  /** Takes the code cells as JSON. */
  lacking(sources: string, tensorFlow1: boolean): Lacking;
  complete(ownerPath: string): v.InferOutput<typeof completion>[];
  signature(path: string): Signature | null;
  scope_listing(): ScopeListing;
  scope_subject(name: string): v.InferOutput<typeof subject> | Model | null;
}

export const ANSWERS: { [Name in keyof Requests]: v.GenericSchema<unknown, ReturnType<Requests[Name]>> } = {
  start: v.nullable(bytes),
  receive: v.null(),
  reset: v.null(),
  run: cellResult,
  interrupt: v.null(),
  forget: v.null(),
  runnable: text,
  joined: v.object({ cells: v.array(text), awaits: v.boolean() }),
  lacking,
  complete: few(completion, 10_000),
  signature: v.nullable(signature),
  scope_listing: scopeListing,
  scope_subject: v.nullable(v.union([subject, model])),
  ...FOLDER_ANSWERS,
  window: v.array(v.array(text)),
  texts: v.array(text),
  printed: text,
  sample: doubles,
  summary: v.object({
    min: real,
    max: real,
    mean: real,
    deviation: real,
    finite: count,
    histogram: v.object({ start: real, width: real, counts: few(count, 1000) }),
  }),
  bits: v.object({ digits: text, text, exact: text, below: v.nullable(text), above: v.nullable(text) }),
  castChanges: v.object({
    counts: v.record(v.picklist(CHANGES), count),
    first: v.array(v.object({ index: count, change: v.picklist(CHANGES), before: text, after: text })),
  }),
  terms: v.object({
    kind: v.picklist(COMBINATIONS),
    count,
    real: count,
    spans: few(few(span, MAX_RANK), 2),
    together: count,
    start: count,
    terms: few(few(v.object({ position, text: v.nullable(text) }), 2), 64),
  }),
  entriesWithin: few(v.object({ number: count, position }), 1000),
  contents: v.union([v.array(bytes), v.object({ dtype: text, shape: sizes, bytes })]),
  npy: bytes,
};

export interface Request {
  id: number;
  name: keyof Requests;
  args: unknown[];
}

const outputEvent = v.variant("type", [
  v.object({ type: v.literal("stream"), name: streamName, text }),
  v.object({
    type: v.picklist(["display", "value", "update"]),
    data: mimeBundle,
    metadata: jsonObject,
    id: v.nullable(text),
  }),
  v.object({ type: v.literal("clear"), wait: v.boolean() }),
]);

export type OutputEvent = v.InferOutput<typeof outputEvent>;

export const message = v.variant("kind", [
  v.object({ kind: v.literal("answer"), id: count, value: v.unknown() }),
  v.object({ kind: v.literal("refusal"), id: count, cause: text }),
  v.object({ kind: v.literal("output"), event: outputEvent }),
  v.object({ kind: v.literal("crash"), cause: text }),
]);

export type Message = v.InferOutput<typeof message>;
export type Output = Extract<Message, { kind: "output" }>;
