// JavaScript has one kind of number where Python has two, and the core converts it by other rules. So the
// core is asked: it tries the plainest ways to write a call, until one gives what Python's values give.
import { call, Handle, Keywords, Source, Tuple } from "../../../js/wire/index";
import { type Arena, briefly } from "../../tensors/worker/arena";
import { isScalarShape, readEmptyListsAs, resolvedArgument } from "../arguments";
import { actionOf, type Parameter } from "../catalog";
import { type Outcome, unlessRefused } from "../outcome";
import { inJavaScript } from "./literals";
import { holds, itemsOf, type Literal, Slice } from "./parsed";
import { BIGINTS, type Field, type Form, type Leaf, leavesIn, PLAIN, type Term } from "./terms";
import { type Caller, canTry, dtypesIn, largestIn, type Observation, tried } from "./trial";

export interface Spelling {
  /** By each leaf's place. */
  forms: Form[];
  /** An option to add. */
  dtype?: string;
}

const PLAINLY: Spelling = { forms: [] };
/** Their `dtype` says how to read their values, so it can stand for Python's inference. */
const READS_BY_DTYPE = /^(constant|convert_to_tensor|Variable|range)$/;
/** Their values take the dtype of a table or a sparse tensor, in either language. */
const FOLLOWS_OBJECT = /(Hash|Vocabulary)Table|sparse[._]\w*(to_dense|add|fill_empty_rows)$/;
const EVIDENT = /^(float32|bool|string)$/;
const MOST_CELLS_TRIED = 10_000;
/** With more leaves than this, all are written alike. */
const MOST_LEAVES_APART = 4;

const takesTensors = ({ kind, name }: Parameter): boolean =>
  /^tensors?$/.test(kind) || /^(output_gradients|grad_ys|initializer)$/.test(name);
const wantsIntegers = ({ kind }: Parameter): boolean => /^(ints?|indices|(partial_)?shape)$/.test(kind);

/** Sizes that an earlier step gave, as in `x.shape`. */
const sizesOf = (value: unknown): Literal | undefined =>
  Number.isInteger(value)
    ? BigInt(value as number)
    : Array.isArray(value) && value.length && value.every(Number.isInteger)
      ? value.map(BigInt)
      : undefined;

const literalOf = (leaf: Leaf): Literal =>
  leaf.kind === "value" ? leaf.value : (sizesOf(leaf.value) ?? null);

/** The leaves that may mean something else in JavaScript. */
const doubtfulIn = ({ parameter, term }: Field): Leaf[] =>
  leavesIn(term).filter(
    (leaf) =>
      isScalarShape(leaf.value) ||
      holds(
        literalOf(leaf),
        (value) =>
          typeof value === "number" ||
          value instanceof Slice ||
          (typeof value === "bigint" && !(wantsIntegers(parameter) && Math.abs(Number(value)) < 2 ** 31)),
      ),
  );

/** The dtype that Python's value has by itself. */
const ownDtype = (leaf: Leaf): string | undefined =>
  isScalarShape(leaf.value)
    ? "int32"
    : unlessRefused(() =>
        briefly((arena) => dtypesIn(arena.call("convert_to_tensor", asTyped(literalOf(leaf))))[0]),
      );

/** Each number as the text that the core reads it from. */
function asTyped(value: Literal): unknown {
  if (typeof value === "bigint") return new Source(String(value));
  if (typeof value === "number") return new Source(value.toExponential());
  return itemsOf(value)?.map(asTyped) ?? inJavaScript(value);
}

const alike = (leaves: Leaf[], formOf: (leaf: Leaf) => Form | undefined): Spelling => {
  const forms: Form[] = [];
  for (const leaf of leaves) forms[leaf.place] = formOf(leaf) ?? PLAIN;
  return { forms };
};

/** The plainest first. */
function* spellingsOf(outcome: Outcome, fields: Field[], leaves: Leaf[]): Generator<Spelling> {
  yield PLAINLY;
  const option = dtypeOption(outcome);
  if (option) yield option;
  const own = new Map(leaves.map((leaf) => [leaf, ownDtype(leaf)]));
  yield alike(leaves, (leaf) => (own.get(leaf) === "float32" ? PLAIN : own.get(leaf)));
  yield alike(leaves, (leaf) => own.get(leaf));
  const named = fields.flatMap(({ term }) => leavesIn(term).filter(({ kind }) => kind === "name"));
  const met = dtypesIn([outcome.value, named.map(({ value }) => value)]);
  const forms = [...new Set([...own.values(), ...met, BIGINTS])].filter((form) => form !== undefined);
  for (const form of forms) {
    yield alike(leaves, () => form);
    if (leaves.length > 1 && leaves.length <= MOST_LEAVES_APART)
      for (const leaf of leaves) yield alike([leaf], () => form);
  }
}

function dtypeOption({ planned: { entry, step }, value }: Outcome): Spelling | undefined {
  const isRagged = value instanceof Handle && value.className === "RaggedTensor";
  const [dtype] = isRagged ? [call("RaggedTensor.dtype", value) as string] : dtypesIn(value);
  const applies = dtype && READS_BY_DTYPE.test(actionOf(entry.name)) && !step.args.dtype?.trim();
  return applies ? { forms: [], dtype } : undefined;
}

/** The call as the package would pass it on. */
const asJavaScript =
  (fields: Field[], { forms, dtype }: Spelling): Caller =>
  (arena: Arena, standIn) => {
    function evaluate(term: Term): unknown {
      if (term.kind === "dict")
        return new Map(term.entries.map(([key, part]) => [evaluate(key), evaluate(part)]));
      if (term.kind !== "value" && term.kind !== "name") return term.items.map(evaluate);
      const form = forms[term.place] ?? PLAIN;
      const value = term.kind === "value" ? inJavaScript(term.value, form === BIGINTS) : standIn(term.value);
      return form === PLAIN || form === BIGINTS
        ? value
        : arena.call("constant", value, new Keywords({ dtype: form }));
    }
    const values = fields.map((field): [string, unknown] => {
      const { name, kind, variadic } = field.parameter;
      const value = field.term ? evaluate(field.term) : resolvedArgument(field, () => null);
      const items = variadic && !Array.isArray(value) ? [value] : value;
      return [name, Array.isArray(items) && (variadic || kind === "tensors") ? new Tuple(items) : items];
    });
    return new Map(dtype ? [...values, ["dtype", dtype]] : values);
  };

function triedInJavaScript(outcome: Outcome, caller: Caller, small: boolean): Observation {
  readEmptyListsAs("JavaScript");
  try {
    return tried(outcome, caller, small);
  } finally {
    readEmptyListsAs("Python");
  }
}

const asPython =
  (fields: Field[]): Caller =>
  (_, standIn) =>
    new Map(
      fields.map((field) => {
        const names = leavesIn(field.term).filter((leaf) => leaf.kind === "name");
        const resolve = (reference: unknown) =>
          standIn(names.find((it) => it.reference === reference)?.value);
        return [field.parameter.name, resolvedArgument(field, resolve)];
      }),
    );

/** Where nothing can be tried, what is meant as a tensor says its dtype. */
function untried(outcome: Outcome, fields: Field[]): Spelling {
  const option = dtypeOption(outcome);
  if (option) return EVIDENT.test(option.dtype as string) ? PLAINLY : option;
  if (READS_BY_DTYPE.test(actionOf(outcome.planned.entry.name))) return PLAINLY;
  if (FOLLOWS_OBJECT.test(outcome.planned.entry.name)) return PLAINLY;
  const leaves = fields.filter(({ parameter }) => takesTensors(parameter)).flatMap(doubtfulIn);
  return alike(leaves, (leaf) => ownDtype(leaf)?.replace(EVIDENT, PLAIN));
}

/** An op's own error comes after conversion. Any other may be due to how Python treats a plain value. */
const failsAsPlainValue = ({ result }: Outcome, fields: Field[]): boolean =>
  !/^(InvalidArgument|FailedPrecondition|NotFound)Error$/.test(result.failure?.class ?? "") &&
  fields.some((field) => takesTensors(field.parameter) && doubtfulIn(field).length > 0);

function search(outcome: Outcome, fields: Field[]): Spelling | null {
  const { result, planned } = outcome;
  const leaves = fields.flatMap(doubtfulIn);
  const failed = !result.ran && !!result.failure;
  if (leaves.length === 0 && !failed) return PLAINLY;
  const named = fields.flatMap(({ term }) => leavesIn(term).map((it) => it.kind === "name" && it.value));
  if (!canTry(outcome, named) && failed && failsAsPlainValue(outcome, fields)) return null;
  if (!canTry(outcome, named) || (planned.step.file && !failed)) return untried(outcome, fields);

  // Miniatures will do if they fare as the step did.
  let small = largestIn([outcome.value, named]) > MOST_CELLS_TRIED;
  let meant = tried(outcome, asPython(fields), small);
  if (small && meant.failure !== (failed ? result.failure?.class : undefined)) {
    small = false;
    meant = tried(outcome, asPython(fields), small);
  }
  let nearest: Spelling | undefined;
  for (const spelling of spellingsOf(outcome, fields, leaves)) {
    const { outline, values } = triedInJavaScript(outcome, asJavaScript(fields, spelling), small);
    if (outline === meant.outline && values === meant.values) return spelling;
    if (outline === meant.outline) nearest ??= spelling;
  }
  return nearest ?? (failed ? null : untried(outcome, fields));
}

const found = new WeakMap<Outcome, Spelling | null>();

/** Null for a step that fails in Python for a reason that JavaScript cannot express, such as 2.0 for an integer. */
export function spellingOf(outcome: Outcome, fields: Field[]): Spelling | null {
  if (!found.has(outcome)) found.set(outcome, search(outcome, fields));
  return found.get(outcome) ?? null;
}
