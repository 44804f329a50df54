// One pass over a document's steps, in a fresh context.
import { call, errors, Handle } from "../../js/wire/index";
import { asShape, inOrder, type Scope, valueOfArgument } from "./arguments";
import { followBackward } from "./backward";
import { actionOf, END, INDEX, isRandom, opensBlock, RUN } from "./catalog";
import { pathText } from "./expression";
import { type Histories, INITIAL_VALUE } from "./histories";
import { gradientNotes } from "./noGradient";
import { classOf, createsVariable, isTensorLike, type Outcome } from "./outcome";
import type { Planned } from "./plan";
import type { Job } from "./results";

const MOST_OUTPUTS = 16;

/** Follows a run whose results are to be shown and explained. */
export interface Observer {
  histories: Histories;
  before(outcome: Outcome): void;
  after(outcome: Outcome): void;
}

export class Run {
  private readonly eager: boolean;
  private readonly entered: { planned: Planned; block: Handle }[] = [];
  private readonly uninitialized: Handle[] = [];
  private session?: Handle;
  private seeded = false;

  constructor(
    private readonly job: Job,
    private readonly outcomes: Map<string, Outcome>,
    private readonly observer?: Observer,
  ) {
    this.eager = job.mode === "eager";
    call("core.reset");
    if (!this.eager) call("compat.v1.disable_eager_execution");
  }

  executeAll(kept: Set<Outcome>): void {
    for (const outcome of this.outcomes.values()) {
      this.leaveBlocksOutside(outcome.planned);
      if (!kept.has(outcome)) {
        this.observer?.before(outcome);
        this.execute(outcome);
      }
      this.observer?.after(outcome);
    }
    this.leaveBlocksOutside();
  }

  private leaveBlocksOutside(planned?: Planned): void {
    for (
      let last = this.entered.at(-1);
      last && !planned?.blocks.includes(last.planned);
      last = this.entered.at(-1)
    ) {
      this.entered.pop();
      call(`${classOf(last.block)}.exit`, last.block);
    }
  }

  private execute(outcome: Outcome): void {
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
      const values = this.readArguments(outcome, scope);
      const notesOn = this.observer && gradientNotes(outcome, values, this.outcomes);
      const keepBackward = this.observer && followBackward(outcome, values, this.outcomes);
      outcome.value = this.invoke(outcome, values);
      keepBackward?.();
      result.notes.push(...(notesOn?.(outcome.value) ?? []));
    } catch (error) {
      outcome.fail(error);
      // A step can write before it fails.
      this.observer?.histories.takeWrites(outcome);
      return;
    }
    result.ran = true;
    this.collect(outcome);
    this.observer?.histories.takeWrites(outcome);
    this.observer?.histories.meet(outcome);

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

  private invoke(outcome: Outcome, values: Map<string, unknown>): unknown {
    const { planned, arena } = outcome;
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
      this.observer?.histories.takeWrites(outcome, INITIAL_VALUE);
      return arena.call(RUN, this.session, ...args);
    }

    // As in Python, `x.set_shape` means the method of whatever `x` is.
    const self = values.get("self");
    const own = isTensorLike(self) && /^Tensor\./.test(entry.name) && self.className === "Variable";
    const value = arena.call<unknown>(own ? `Variable.${actionOf(entry.name)}` : entry.name, ...args);
    if (!opensBlock(entry)) return /shape$/.test(entry.returns) ? asShape(value) : value;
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
        isTensorLike(value)
          ? outcome.itemOf(path, value, eager)
          : outcome.otherOf(path, value, textOf(value)),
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
