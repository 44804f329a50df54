// What can be known of a document's steps without running them.
import type { Attachment } from "../document/bundle";
import { FILE_PARAMETER, type Step } from "../document/format";
import type { ArrayData } from "../tensors/source";
import {
  BLANK_ENTRY,
  type Catalog,
  END,
  opensBlock,
  type Parameter,
  type TableEntry,
  takesReferences,
} from "./catalog";
import { type Expression, isFreeName, leavesOf, parseExpression } from "./expression";

export interface Argument {
  parameter: Parameter;
  expression: Expression | { kind: "array"; data: ArrayData };
}

export interface Planned {
  step: Step;
  entry: TableEntry;
  args: Argument[];
  /** The earlier steps that it names. */
  inputs: Map<string, Planned>;
  /** Why it cannot run as it is written. */
  problem?: string;
  /** The blocks that it lies in, outermost first. */
  blocks: Planned[];
}

/** An integer, a slice, an ellipsis or a new axis. */
const INDEX_PART = /^(?!$)(?:\.\.\.|(?:-?(?:0|[1-9]\d*)|None)?(?: ?: ?(?:-?(?:0|[1-9]\d*)|None)?){0,2})$/;

/** An index goes into exported programs as it is, so it must be sound Python. */
const isIndex = (text: string): boolean =>
  text
    .trim()
    .replace(/ +/g, " ")
    .replace(/,$/, "")
    .split(/ ?, ?/)
    .every((part) => INDEX_PART.test(part));

export function plan(steps: Step[], catalog: Catalog, attachments: Map<string, Attachment>): Planned[] {
  const named = new Map<string, Planned>();
  const names = new Set(steps.map(({ name }) => name).filter(isFreeName));
  let blocks: Planned[] = [];
  return steps.map((step) => {
    const entry = catalog.get(step.op);
    const planned: Planned = {
      step,
      entry: entry ?? { ...BLANK_ENTRY, name: step.op },
      args: [],
      inputs: new Map(),
      blocks,
    };
    planned.problem = entry
      ? readArguments(planned, named, names, attachments)
      : `Tensorpad has no function \`${step.op}\`.`;
    if (step.name && (named.has(step.name) || !isFreeName(step.name))) {
      planned.problem = named.has(step.name)
        ? `An earlier step is also called \`${step.name}\`.`
        : `\`${step.name}\` cannot be a name in a program.`;
      // Names go into exported programs as they are.
      planned.step = { ...step, name: "" };
    } else if (step.name) named.set(step.name, planned);

    // Asking a tape for a gradient ends its block, as nearly every program does just before.
    const tape =
      /^GradientTape\..*(gradient|jacobian)$/.test(planned.entry.name) && named.get(step.args.self?.trim());
    if (tape && blocks.includes(tape)) blocks = blocks.slice(0, blocks.indexOf(tape));
    if (step.op === END) {
      if (blocks.length === 0) planned.problem = "There is no block here to end.";
      blocks = blocks.slice(0, -1);
    }
    planned.blocks = blocks;
    if (opensBlock(planned.entry)) blocks = [...blocks, planned];
    return planned;
  });
}

/** Fills in `args` and `inputs`, and gives the first problem with them. */
function readArguments(
  { step, entry, args, inputs }: Planned,
  named: Map<string, Planned>,
  names: Set<string>,
  attachments: Map<string, Attachment>,
): string | undefined {
  const stray = Object.keys(step.args).find((key) => !entry.parameters.some(({ name }) => name === key));
  let problem = stray && `\`${entry.name}\` has no parameter \`${stray}\`.`;
  if (step.file && entry.name !== "constant") return "Only `constant` takes its values from a file.";

  for (const parameter of entry.parameters) {
    if (step.file && parameter.name === FILE_PARAMETER) {
      const data = attachments.get(step.file.key);
      if (data === undefined)
        return `The data of ${step.file.name} is not in this browser. Open the file again.`;
      args.push({
        parameter,
        expression: typeof data === "string" ? { kind: "literal", text: data } : { kind: "array", data },
      });
      continue;
    }
    const text = step.args[parameter.name] ?? "";
    if (!text.trim()) {
      if (parameter.default === null && !parameter.variadic) problem ??= `Fill in ${labelOf(parameter)}.`;
      continue;
    }
    if (parameter.kind === "index" && !isIndex(text)) {
      problem ??= "Write the index with integers, slices, `...` and `None`, as in `0, 1:3`.";
    }
    const expression = parseExpression(text, (word) => takesReferences(parameter) && named.has(word));
    args.push({ parameter, expression });
    if (takesReferences(parameter))
      problem ??= outOfOrder(step, text, (word) => names.has(word) && !named.has(word));
    for (const leaf of leavesOf(expression)) {
      if (leaf.kind === "reference") inputs.set(leaf.name, named.get(leaf.name) as Planned);
      else if (
        takesReferences(parameter) &&
        isFreeName(leaf.text.trim()) &&
        !/^(true|false|none|nan|inf)$/i.test(leaf.text.trim())
      ) {
        problem ??= `No step is called \`${leaf.text.trim()}\`. ${
          mayBeText(step, entry, parameter)
            ? "If you mean text, put it in quotes."
            : "Name a step above this one, or type a value."
        }`;
      }
    }
  }
  return problem;
}

/** Says so if the field names the step itself, or one below it. */
function outOfOrder(step: Step, text: string, isLater: (word: string) => boolean): string | undefined {
  // The header of a pasted table names no steps.
  if (/^[^[({]*[\n\t]/.test(text.trim())) return;
  const later = leavesOf(parseExpression(text, isLater)).find((leaf) => leaf.kind === "reference");
  if (!later) return;
  return later.name === step.name
    ? `\`${later.name}\` is this step, which cannot use its own result.`
    : `\`${later.name}\` stands below this step, and a step can use only those above it.`;
}

function mayBeText({ args }: Step, { name, family }: TableEntry, parameter: Parameter): boolean {
  if (args.dtype?.trim()) return args.dtype.includes("string");
  return (
    family === "Strings" ||
    (name === "constant" && parameter.name === "value") ||
    /^["']/.test(parameter.default ?? parameter.start ?? "")
  );
}

const labelOf = ({ name }: Parameter): string =>
  name === "self" ? "the step that this applies to" : `\`${name}\``;

export const argumentOf = ({ args }: Planned, name: string): Argument | undefined =>
  args.find(({ parameter }) => parameter.name === name);
