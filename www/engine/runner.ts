// Runs a document's steps from the top, as the exported program would.
import { call, errors, Handle } from "../../js/wire/index";
import type { Attachment } from "../document/bundle";
import { annotate } from "./annotate";
import { inOrder, type Scope, valueOfArgument } from "./arguments";
import { actionOf, type Catalog, END, INDEX, isRandom, opensBlock, RUN } from "./catalog";
import { pathText } from "./expression";
import { feedGraph } from "./graph";
import { Ledger } from "./ledger";
import { classOf, createsVariable, isTensorLike, Outcome } from "./outcome";
import { type Planned, plan } from "./plan";
import { type Job, SESSION } from "./results";

const MOST_OUTPUTS = 16;

/**
 * Each run starts from a fresh context, so that variables, seeds and tapes are as in a program run once.
 * Of `previous`, what depends on no state and on no edited step is kept, and the rest is released.
 */
export function runSteps(
  job: Job,
  catalog: Catalog,
  attachments: Map<string, Attachment>,
  previous: Outcome[],
  onStep: (id: string) => void,
): Outcome[] {
  const earlier = new Map(
    previous.filter(({ lasting }) => lasting && !job.afresh).map((it) => [it.result.id, it]),
  );
  const outcomes = new Map<string, Outcome>();
  const kept = new Set<Outcome>();
  let seeded = false;
  const steps = plan(job.steps, catalog, attachments);
  for (const planned of steps) {
    const { id, name, op, args, file } = planned.step;
    const inputs = [...planned.inputs.values()].map(({ step }) => step.id);
    seeded ||= /set_(random_)?seed$/.test(op);
    const random = isRandom(planned.entry) && seeded;
    const signature = JSON.stringify([
      job.mode,
      name,
      op,
      args,
      file,
      inputs,
      planned.blocks.length,
      planned.problem,
      random,
    ]);
    const old = earlier.get(id);
    const holds =
      old?.signature === signature && inputs.every((input) => kept.has(outcomes.get(input) as Outcome));
    if (holds) kept.add(old);
    outcomes.set(id, holds ? old : new Outcome(planned, signature));
  }
  for (const outcome of previous) if (!kept.has(outcome)) outcome.release();

  const run = new Run(job, outcomes);
  for (const planned of steps) {
    const outcome = outcomes.get(planned.step.id) as Outcome;
    run.leaveBlocksOutside(planned);
    outcome.planned = planned;
    if (kept.has(outcome)) continue;
    onStep(planned.step.id);
    run.execute(outcome);
  }
  run.leaveBlocksOutside();

  const all = [...outcomes.values()];
  onStep(SESSION);
  if (job.mode === "graph" && !job.halted.includes(SESSION)) feedGraph(all);
  // From here on the page only looks, which takes eager mode and no tape.
  call("core.reset");
  for (const outcome of all.filter((it) => !kept.has(it))) {
    onStep(outcome.result.id);
    annotate(outcome, all);
  }
  return all;
}

class Run {
  private readonly eager: boolean;
  private readonly ledger = new Ledger();
  private readonly entered: { planned: Planned; block: Handle }[] = [];
  private readonly uninitialized: Handle[] = [];
  private session?: Handle;
  private seeded = false;

  constructor(
    private readonly job: Job,
    private readonly outcomes: Map<string, Outcome>,
  ) {
    this.eager = job.mode === "eager";
    call("core.reset");
    if (!this.eager) call("compat.v1.disable_eager_execution");
  }

  leaveBlocksOutside(planned?: Planned): void {
    for (
      let last = this.entered.at(-1);
      last && !planned?.blocks.includes(last.planned);
      last = this.entered.at(-1)
    ) {
      this.entered.pop();
      call(`${classOf(last.block)}.exit`, last.block);
    }
  }

  execute(outcome: Outcome): void {
    const { planned, result } = outcome;
    const inputs = new Map(
      [...planned.inputs].map(([name, { step }]) => [name, this.outcomes.get(step.id) as Outcome]),
    );
    const missing = [...inputs].find(([, input]) => !input.result.ran);
    result.status = planned.problem ?? (missing && `Waiting for \`${missing[0]}\`.`);
    if (this.job.halted.includes(planned.step.id))
      result.status = "Stopped. Edit this step, or press Run again.";
    if (result.status) return;

    try {
      const scope: Scope = { arena: outcome.arena, lookUp: (name) => inputs.get(name)?.value };
      outcome.value = this.invoke(outcome, this.readArguments(outcome, scope));
    } catch (error) {
      outcome.fail(error);
      return;
    }
    result.ran = true;
    this.collect(outcome);
    this.ledger.record(outcome, this.eager);

    const { entry, step, blocks } = planned;
    this.seeded ||= /set_(random_)?seed$/.test(step.op);
    outcome.lasting =
      this.eager &&
      entry.form === "function" &&
      blocks.length === 0 &&
      !(isRandom(entry) && (this.seeded || step.args.seed?.trim())) &&
      [...inputs.values()].every((input) => input.lasting) &&
      outcome.items.length > 0 &&
      outcome.items.every(({ handle, dtype }) => handle.className === "EagerTensor" && dtype !== "resource");
  }

  private readArguments(outcome: Outcome, scope: Scope): Map<string, unknown> {
    const values = new Map<string, unknown>();
    for (const argument of outcome.planned.args) {
      const { parameter, expression } = argument;
      const value = valueOfArgument(scope, argument);
      values.set(parameter.name, value);
      if (expression.kind === "reference" && isTensorLike(value)) {
        outcome.operands.set(
          parameter.name,
          outcome.itemOf(pathText(expression.name, expression.path), value, this.eager),
        );
      }
    }
    return values;
  }

  private invoke({ planned, arena }: Outcome, values: Map<string, unknown>): unknown {
    const { entry } = planned;
    const args = inOrder(entry.parameters, values);
    if (entry.name === END) return undefined;
    if (entry.name === INDEX) return arena.call("core.index", ...args);
    if (entry.name === RUN) {
      if (this.eager) {
        throw new errors.RuntimeError("A session runs a graph, and this document is eager.", {
          fault: { kind: "needs_graph" },
        });
      }
      this.session ??= arena.call("compat.v1.Session");
      for (const variable of this.uninitialized.splice(0)) {
        arena.call(RUN, this.session, arena.call("Variable.initializer", variable));
      }
      return arena.call(RUN, this.session, ...args);
    }

    // As in Python, `x.set_shape` means the method of whatever `x` is.
    const self = values.get("self");
    const own = isTensorLike(self) && /^Tensor\./.test(entry.name) && self.className === "Variable";
    const value = arena.call<unknown>(own ? `Variable.${actionOf(entry.name)}` : entry.name, ...args);
    if (!opensBlock(entry)) return value;
    const block = value as Handle;
    const inside = arena.call<unknown>(`${classOf(block)}.enter`, block);
    this.entered.push({ planned, block });
    return entry.returns === "Scope" ? inside : block;
  }

  /** Lists what the step made, or else what it changed. */
  private collect(outcome: Outcome): void {
    const { step, entry } = outcome.planned;
    const [subject] = outcome.operands.values();
    const inPlace = outcome.value == null && actionOf(entry.name) === "set_shape" && subject;
    const name = step.name || (entry.form === "method" && subject?.name) || actionOf(entry.name);
    if (opensBlock(entry) || (entry.returns === "none" && !inPlace)) return;

    for (const [path, value] of partsOf(inPlace ? subject.handle : outcome.value, name).slice(
      0,
      MOST_OUTPUTS,
    )) {
      const eager = this.eager || entry.name === RUN;
      outcome.made.push(
        isTensorLike(value) ? outcome.itemOf(path, value, eager) : { name: path, text: textOf(value) },
      );
    }
    if (!this.eager && createsVariable(outcome)) this.uninitialized.push(outcome.value as Handle);
  }
}

const holdsObjects = (value: unknown): boolean =>
  value instanceof Handle ||
  (typeof value === "object" && value !== null && Object.values(value).some(holdsObjects));

function partsOf(value: unknown, name: string): [string, unknown][] {
  if (value instanceof Handle || !holdsObjects(value)) return [[name, value]];
  return Object.entries(value as object).flatMap(([key, part]) =>
    partsOf(part, Array.isArray(value) ? `${name}[${key}]` : `${name}.${key}`),
  );
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(textOf).join(", ")}]`;
  return typeof value === "number" ? String(value) : (call("core.repr", value ?? null) as string);
}
