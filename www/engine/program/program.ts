// A document's steps as a program that runs unchanged on TensorFlow, or on the package.
import { END, isFed, modulesOf, opensBlock, RUN } from "../catalog";
import { freeName } from "../expression";
import { createsVariable, type Outcome, unlessRefused } from "../outcome";
import type { Job, Language, Passage } from "../results";
import { blockOpening, callCode, isRaised } from "./lines";
import { nameCode, partsOf } from "./names";
import { parsed } from "./parsed";
import { runsOf } from "./runs";
import { preamble, SYNTAX } from "./syntax";
import { termCode } from "./terms";

class Writer {
  readonly passages: Passage[] = [];
  private readonly syntax: (typeof SYNTAX)[Language];
  private readonly python: boolean;
  private readonly open: string[] = [];
  private readonly uninitialized: string[] = [];
  /** What a graph's last run is to fetch, by step. */
  private readonly fetches = new Map<Outcome, string[]>();
  private readonly taken: { name: string }[];
  private hasSession = false;

  constructor(
    private readonly language: Language,
    private readonly graph: boolean,
    private readonly outcomes: Outcome[],
    private readonly files: Map<string, string>,
  ) {
    this.taken = outcomes.map(({ planned }) => planned.step);
    this.syntax = SYNTAX[language];
    this.python = language === "Python";
  }

  add(...lines: string[]): void {
    const passage = this.passages.at(-1) as Passage;
    const indented = lines.map((line) => this.syntax.indent.repeat(this.open.length) + line);
    passage.code = [...(passage.code ? [passage.code] : []), ...indented].join("\n");
  }

  closeBlocks(staying: string[] = []): void {
    while (this.open.length > 0 && !staying.includes(this.open.at(-1) as string)) {
      const { code } = this.passages.at(-1) as Passage;
      if (this.python && /^ *(with |#)/.test(code.slice(code.lastIndexOf("\n") + 1))) this.add("pass");
      this.open.pop();
      if (!this.python) this.add("});");
    }
  }

  step(outcome: Outcome): void {
    const { planned, result } = outcome;
    const { step, entry } = planned;
    const { comment, caught, end } = this.syntax;
    this.closeBlocks(planned.blocks.map((block) => block.step.id));
    if (entry.name === END) return;
    if (this.open.length === 0) this.passages.push({ note: step.note, code: "" });

    const code = planned.problem
      ? undefined
      : unlessRefused(() => callCode(outcome, this.language, this.files.get(step.id)));
    if (!code || (!result.ran && !result.failure)) {
      this.add(`${comment} Left out, because it could not run: ${step.op.replace(/[^\w.]/g, "?")}`);
      return;
    }
    if (entry.name === RUN && this.graph) this.prepareSession();
    if (result.ran) {
      if (opensBlock(entry)) this.openBlock(outcome);
      else this.statement(outcome, code);
    } else if (isRaised(code)) {
      this.add(...caught(`${comment} ${this.language} has no way to write this step's call.`, code + end));
    } else if (opensBlock(entry)) {
      // It may be entering the block that fails.
      this.add(...caught(`${blockOpening(outcome, this.language)}${this.python ? " pass" : "});"}`));
    } else this.add(...caught(code + end));
  }

  /** The runs that fail, and then those that give every other step of a graph its value. */
  lastRuns(): void {
    if (this.fetches.size === 0) return;
    const { session, initialize, fillTables, printEach, caught, end } = this.syntax;
    const fed = [...this.fetches].filter(([{ planned }]) => isFed(planned.step));
    const feedsFor = (failing?: Outcome): string => {
      const pairs = fed
        .filter(([outcome]) => outcome === failing || (!outcome.result.failure && outcome.items[0].tensor))
        .flatMap(([outcome, [name]]) => {
          const value = unlessRefused(() => parsed(outcome.planned.step.feed ?? ""));
          if (value === undefined) return [];
          const code = termCode(outcome, { kind: "value", place: 0, value }, this.language);
          return this.python ? `${name}: ${code}` : `[${name}, ${code}]`;
        });
      if (pairs.length === 0) return "";
      return this.python ? `, {${pairs.join(", ")}}` : `, new Map([${pairs.join(", ")}])`;
    };
    const valued = [...this.fetches.keys()].filter(({ result, items }) => !result.failure && items[0].tensor);
    // A `set_shape` that rules out a feed makes nothing to fetch, and fails in its placeholder's run.
    const failing = this.outcomes
      .filter(({ result }) => result.ran && result.failure)
      .map((outcome) =>
        this.fetches.has(outcome)
          ? outcome
          : fed.find(([{ items }]) => items[0].handle.identity === outcome.items[0]?.handle.identity)?.[0],
      )
      .filter((outcome) => outcome !== undefined);
    const hasVariables = this.outcomes.some(({ planned }) =>
      /Variable|Generator/.test(planned.entry.returns),
    );
    const hasTables = this.outcomes.some(({ planned }) => /^Static\w+Table$/.test(planned.entry.returns));
    const newSession = (): void => {
      this.passages.push({ code: "" });
      this.add(session);
      if (hasVariables) this.add(`${initialize}${feedsFor()})${end}`);
      if (hasTables) this.add(`${fillTables}${feedsFor()})${end}`);
    };
    for (const outcome of failing) {
      if (isFed(outcome.planned.step) && feedsFor(outcome) === feedsFor()) continue;
      newSession();
      this.add(...caught(`sess.run([${this.fetches.get(outcome)?.join(", ")}]${feedsFor(outcome)})${end}`));
    }
    if (valued.length === 0) return;
    newSession();
    for (const run of runsOf(valued, this.outcomes)) {
      const names = run.flatMap((outcome) => this.fetches.get(outcome) ?? []);
      this.add(printEach(`sess.run([${names.join(", ")}]${feedsFor()})`));
    }
  }

  private prepareSession(): void {
    if (!this.hasSession) this.add(this.syntax.session);
    this.hasSession = true;
    this.add(
      ...this.uninitialized.splice(0).map((name) => `sess.run(${name}.initializer)${this.syntax.end}`),
    );
  }

  /** In a graph, a step needs a name for the last run to fetch it by. */
  private nameOf(outcome: Outcome): string {
    const { step, entry } = outcome.planned;
    const isFetched = this.graph && entry.name !== RUN && !opensBlock(entry) && outcome.value != null;
    if (step.name || !isFetched || outcome.items.length === 0) return nameCode(step.name, this.language);
    return freeName(`step_${this.outcomes.indexOf(outcome) + 1}`, this.taken);
  }

  private openBlock(outcome: Outcome): void {
    const { step, entry } = outcome.planned;
    const isOutermost = this.open.length === 0;
    const inside = this.outcomes.filter(({ planned }) => planned.blocks.some((it) => it.step.id === step.id));
    // A scope's name is the parameter of its block, which the steps after the block cannot see.
    const isUsedAfter =
      entry.returns === "Scope" &&
      this.outcomes.some((it) => it.result.inputs.includes(step.id) && !inside.includes(it));
    const names = [...(isUsedAfter ? [outcome] : []), ...inside].map((it) => this.nameOf(it)).filter(Boolean);
    if (!this.python && isOutermost && names.length > 0) this.add(`let ${names.join(", ")};`);
    this.add(blockOpening(outcome, this.language, entry.returns === "Scope" ? isUsedAfter : !isOutermost));
    this.open.push(step.id);
  }

  private statement(outcome: Outcome, code: string): void {
    const { planned, value, made } = outcome;
    const { print, end } = this.syntax;
    const name = this.nameOf(outcome);
    const isRun = planned.entry.name === RUN;
    const shows = (!this.graph || isRun) && value !== undefined && planned.entry.returns !== "none";
    if (!name) {
      this.add(shows && value !== null ? print(code) : code + end);
      return;
    }
    this.add(`${this.python || this.open.length ? "" : "const "}${name} = ${code}${end}`);
    const parts = partsOf(planned, value, name, this.language).slice(0, made.length);
    if (shows) this.add(...parts.map(([part]) => print(part)));
    if (!this.graph || isRun) return;
    if (createsVariable(outcome)) this.uninitialized.push(name);
    const fetched = parts.filter(([, part]) =>
      outcome.items.some(({ handle, dtype }) => handle === part && dtype !== "resource"),
    );
    if (fetched.length > 0)
      this.fetches.set(
        outcome,
        fetched.map(([part]) => part),
      );
  }
}

export function programOf(
  outcomes: Outcome[],
  mode: Job["mode"],
  language: Language,
  files = new Map<string, string>(),
): Passage[] {
  const graph = mode === "graph";
  const writer = new Writer(language, graph, outcomes, files);
  for (const outcome of outcomes) writer.step(outcome);
  writer.closeBlocks();
  writer.lastRuns();
  const body = writer.passages.filter(({ code }) => code);
  const modules = modulesOf(outcomes.map(({ planned }) => planned.entry));
  return [{ code: preamble(body, graph, language, modules).join("\n") }, ...body];
}
