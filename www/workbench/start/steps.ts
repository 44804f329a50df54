// A new step that already works: its inputs come from the steps before, and its fields have good values.
import { actionOf, END, opensBlock, type Parameter, RUN, type TableEntry } from "../../engine/catalog";
import type { Output } from "../../engine/results";
import { DIFFERENTIATES, derivativeSteps, type NewStep } from "./derivative";
import { Inputs, isObjectKind } from "./inputs";
import type { Surroundings } from "./surroundings";
import { BY_KIND, feedsOf, starterFor } from "./values";
import { startingWatch, WATCH } from "./watch";

const takesVariable = (op: string, { name, kind }: Parameter): boolean =>
  kind === "Variable" || /^(sources?|xs)$/.test(name) || (name === "self" && op.startsWith("Variable."));

/** A parameter's first text, or the tensor that it starts with. */
function firstValue(op: string, parameter: Parameter, inputs: Inputs): string | Output {
  const { name, kind } = parameter;
  if (takesVariable(op, parameter)) return inputs.variable();
  if (name === "resource" || op.endsWith("VariableShape")) return inputs.resource();
  if (op === WATCH && name === "tensor") return inputs.float();
  if (name === "sparse_delta") return inputs.slices();
  // Its elements must stand at the starts of their rows.
  if (name === "st_input") return inputs.add("sparse", "sparse.from_dense", { tensor: "[[7, 8], [9, 0]]" });
  if (isObjectKind(kind)) return inputs.object(kind);
  if (name === "sp_inputs") return `[${Array(2).fill(inputs.object("SparseTensor")).join(", ")}]`;
  // These take a sparse tensor or a dense one.
  if (/sparse[._]\w*(add|matmul)$/.test(op) && !parameter.start) return inputs.object("SparseTensor");
  if (name === "var_list") return `[${inputs.variable().name}]`;
  if (name === "grads_and_vars") return `[(${inputs.variable().name}, ${inputs.variable().name})]`;
  if (name === "name" && op.endsWith("_by_name")) {
    inputs.add("named", "constant", { value: "1", name: "one" });
    return op.includes("tensor") ? "one:0" : "one";
  }
  const suited = /^tensors?$/.test(kind) && inputs.suited();
  if (suited) return kind === "tensors" ? `[${suited.name}, ${suited.name}]` : suited;
  const text = parameter.start ?? BY_KIND[kind];
  if (text) return text;
  const tensor = inputs.tensor();
  return kind === "tensors" ? `[${tensor.name}, ${tensor.name}]` : tensor;
}

/** The step, after any that it needs and the document lacks. */
export function startingSteps(entry: TableEntry, around: Surroundings): NewStep[] {
  const { name: op, parameters, returns } = entry;
  const derivative = DIFFERENTIATES.test(op) && derivativeSteps(op, around);
  if (derivative) return derivative;
  const watch = op === WATCH && startingWatch(around);
  if (watch) return watch;
  const inputs = new Inputs(op, around);
  const starter = starterFor(op);
  const required = parameters.filter((parameter) => parameter.default === null);
  // What the starter makes of the first input is known only once there is one.
  const [first] = required.filter(({ name }) => starter?.(undefined)[name] === undefined);
  const subject = first && firstValue(op, first, inputs);
  const given = starter?.(typeof subject === "object" ? subject : undefined);

  const args: Record<string, string> = {};
  for (const parameter of parameters) {
    const value =
      given?.[parameter.name] ??
      (parameter === first
        ? subject
        : required.includes(parameter)
          ? firstValue(op, parameter, inputs)
          : parameter.start);
    if (value != null) args[parameter.name] = typeof value === "string" ? value : value.name;
  }
  if (op === RUN) args.feed_dict = feedsOf(around.steps);
  const last = around.steps.at(-1);
  const isInBlock =
    last && (around.results.get(last.id)?.depth || opensBlock(around.catalog.get(last.op) ?? entry));
  if (op === END && !isInBlock) inputs.add("", "name_scope", { name: "inner" });

  inputs.add(
    entry.step ?? (returns === "none" || returns === "Scope" ? "" : actionOf(op).toLowerCase()),
    op,
    args,
  );
  return inputs.added;
}
