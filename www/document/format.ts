// The one format behind autosave, links, lessons and saved files. docs/document-format.md describes it.
import * as v from "valibot";
import { InputError } from "../common/problems";
import { grouped, shortened } from "../common/words";
import { isPath } from "./paths";

const VERSION = 2;
export const MAX_STEPS = 1000;
export const MAX_CELLS = 1000;
export const MAX_FILES = 1000;
/** The parameter of `constant` that a step's `file` fills. */
export const FILE_PARAMETER = "value";

export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");

/** Others' data, such as Jupyter's metadata, which is kept as it is. */
export const jsonObject = v.custom<Record<string, unknown>>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
);

const text = v.optional(v.string(), "");
const withId = <T extends object>(item: T): T & { id: string } => ({ id: newId(), ...item });

/** The length is checked first, so that a huge list is refused at once. */
const listOf = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.optional(
    v.pipe(v.custom<v.InferInput<Item>[]>(Array.isArray), v.maxLength(most), v.array(item)),
    () => [],
  );

const storedFile = v.object({ key: v.string(), name: v.string() });

const storedStep = v.object({
  name: text,
  op: v.string(),
  args: v.optional(v.record(v.string(), v.string()), () => ({})),
  feed: v.optional(v.string()),
  file: v.optional(storedFile),
  note: v.optional(v.string()),
  view: v.optional(v.string()),
});

const cellOfVersion1 = {
  kind: v.optional(v.picklist(["code", "markdown", "raw"]), "code"),
  source: v.string(),
};

const storedCell = v.object({
  ...cellOfVersion1,
  id: v.optional(v.string()),
  jupyterId: v.optional(v.string()),
  metadata: v.optional(jsonObject),
  attachments: v.optional(v.string()),
});

const version1 = v.object({
  tensorpad: v.literal(1),
  title: text,
  mode: v.optional(v.picklist(["eager", "graph"]), "eager"),
  steps: listOf(storedStep, MAX_STEPS),
  cells: listOf(v.object(cellOfVersion1), MAX_CELLS),
  tf1: v.optional(v.boolean(), false),
  lesson: v.optional(v.string()),
});

const storedDocument = v.object({
  ...version1.entries,
  tensorpad: v.literal(VERSION),
  cells: listOf(storedCell, MAX_CELLS),
  metadata: v.optional(jsonObject),
  folder: listOf(v.object({ key: v.string(), name: v.pipe(v.string(), v.check(isPath)) }), MAX_FILES),
});

/** Version 2 only adds keys. In a document of version 1 they meant nothing, so they are left out. */
const migrated = v.pipe(
  version1,
  v.transform((old): v.InferOutput<typeof storedDocument> => ({ ...old, tensorpad: VERSION, folder: [] })),
);

export type StoredDocument = v.InferInput<typeof storedDocument>;
export type StoredStep = v.InferInput<typeof storedStep>;

/** An id tells steps and cells apart. Only a cell's is stored, since its result is kept under it. */
export type Step = v.InferOutput<typeof storedStep> & { id: string };
export type Cell = v.InferOutput<typeof storedCell> & { id: string };
export type Doc = Omit<v.InferOutput<typeof storedDocument>, "steps" | "cells"> & {
  steps: Step[];
  cells: Cell[];
};

export const newCell = (source = "", kind: Cell["kind"] = "code"): Cell => withId({ kind, source });
export const newStep = (step: StoredStep): Step => withId(v.parse(storedStep, step));
export const newDocument = (content: Partial<StoredDocument> = {}): Doc =>
  fromStored({ tensorpad: VERSION, ...content });

/** Checks data from anywhere, and makes a document of it. */
export function fromStored(data: unknown): Doc {
  if (!v.is(v.object({ tensorpad: v.unknown() }), data))
    throw new InputError("It is not a Tensorpad document.");
  if (typeof data.tensorpad === "number" && data.tensorpad > VERSION) {
    throw new InputError(
      `It comes from a newer version of Tensorpad (format ${data.tensorpad}; this page reads ${VERSION}). Reload the page to update it.`,
    );
  }
  const result = v.safeParse(data.tensorpad === 1 ? migrated : storedDocument, data, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    throw new InputError(
      issue.type === "max_length"
        ? `It has more than ${grouped(Number(issue.requirement))} ${v.getDotPath(issue)?.replace("folder", "files")}.`
        : `It is damaged at "${shortened(v.getDotPath(issue) ?? "", 80)}".`,
    );
  }
  return { ...result.output, steps: result.output.steps.map(withId), cells: result.output.cells.map(withId) };
}

export function toStored(doc: Doc): StoredDocument {
  return {
    ...doc,
    steps: doc.steps.map(({ id: _, ...step }) => step),
  };
}
