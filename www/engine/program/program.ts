// A document's steps as a program that runs unchanged on TensorFlow, or on the package.
import { END, isFed, opensBlock, RUN } from "../catalog";
import type { Expression } from "../expression";
import { createsVariable, type Outcome, unlessRefused } from "../outcome";
import type { Job, Language, Passage } from "../results";
import { blockOpening, callCode } from "./lines";
import { written } from "./literals";

const SYNTAX = {
  Python: {
    indent: "    ",
    end: "",
    comment: "#",
    print: (code: string) => `print(${code})`,
    caught: (code: string) => [
      "try:",
      `    ${code}`,
      "except Exception as error:",
      '    print(f"{type(error).__name__}: {error}")',
    ],
    session: "sess = tf.compat.v1.Session()",
    initialize: "sess.run(tf.compat.v1.global_variables_initializer()",
  },
  JavaScript: {
    indent: "  ",
    end: ";",
    comment: "//",
    print: (code: string) => `console.log(String(${code}));`,
    caught: (code: string) => [
      "try {",
      `  ${code};`,
      "} catch (error) {",
      "  console.log(String(error));",
      "}",
    ],
    session: "sess = new tf.Session();",
    initialize: "sess.run(tf.globalVariablesInitializer()",
  },
};

function preamble(outcomes: Outcome[], graph: boolean, language: Language): string[] {
  if (language === "JavaScript") {
    return [
      'import * as tf from "tensorpad";',
      "",
      "await tf.ready();",
      ...(graph ? ["tf.disableEagerExecution();", "let sess;"] : []),
    ];
  }
  const hasArrays = outcomes.some(({ planned }) => planned.args[0]?.expression.kind === "array");
  return [
    ...(hasArrays ? ["import base64", "", "import numpy as np"] : []),
    "import tensorflow as tf",
    ...(graph ? ["", "tf.compat.v1.disable_eager_execution()"] : []),
  ];
}

/** The one run that gives every step of a graph its value. */
function finalRun(outcomes: Outcome[], language: Language): string[] {
  const syntax = SYNTAX[language];
  const valued = outcomes.filter(
    ({ planned, result }) => planned.step.name && planned.entry.name !== RUN && !result.failure,
  );
  const fetches = valued.flatMap(({ items }) => items.filter((item) => item.tensor).map((item) => item.name));
  if (fetches.length === 0) return [];
  const entries = valued
    .filter(({ planned: { step }, items }) => isFed(step) && items[0]?.tensor)
    .map(({ planned: { step } }): [Expression, Expression] => [
      { kind: "reference", name: step.name, path: [] },
      { kind: "literal", text: step.feed ?? "" },
    ]);
  const feeds = entries.length ? `, ${written({ kind: "dict", entries }, language)}` : "";
  const run = `sess.run([${fetches.join(", ")}]${feeds})`;
  return [
    syntax.session,
    ...(outcomes.some(createsVariable) ? [`${syntax.initialize}${feeds})${syntax.end}`] : []),
    ...(language === "Python"
      ? [`for value in ${run}:`, "    print(value)"]
      : [`for (const value of ${run}) ${syntax.print("value")}`]),
  ];
}

class Writer {
  readonly passages: Passage[] = [];
  private readonly syntax: (typeof SYNTAX)[Language];
  private readonly python: boolean;
  private readonly open: string[] = [];
  private readonly uninitialized: string[] = [];
  private hasSession = false;

  constructor(
    private readonly language: Language,
    private readonly graph: boolean,
  ) {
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
      if (this.python && /:$|#.*$/.test(this.passages.at(-1)?.code ?? "")) this.add("pass");
      this.open.pop();
      if (!this.python) this.add("});");
    }
  }

  step(outcome: Outcome, later: Outcome[]): void {
    const { planned, result } = outcome;
    const { step, entry } = planned;
    this.closeBlocks(planned.blocks.map((block) => block.step.id));
    if (entry.name === END) return;
    if (this.open.length === 0) this.passages.push({ note: step.note, code: "" });

    const code = planned.problem ? undefined : unlessRefused(() => callCode(outcome, this.language, true));
    if (code && entry.name === RUN && this.graph) this.prepareSession();
    if (!code || (!result.ran && !result.failure)) {
      this.add(
        `${this.syntax.comment} Left out, because it could not run: ${step.op.replace(/[^\w.]/g, "?")}`,
      );
    } else if (!result.ran) this.add(...this.syntax.caught(code));
    else if (opensBlock(entry)) this.openBlock(outcome, later);
    else this.statement(outcome, code);
  }

  private prepareSession(): void {
    if (!this.hasSession) this.add(this.syntax.session);
    this.hasSession = true;
    this.add(
      ...this.uninitialized.splice(0).map((name) => `sess.run(${name}.initializer)${this.syntax.end}`),
    );
  }

  private openBlock(outcome: Outcome, later: Outcome[]): void {
    const { id } = outcome.planned.step;
    const inside = later.filter(
      ({ planned }) => planned.step.name && planned.blocks.some((block) => block.step.id === id),
    );
    if (!this.python && this.open.length === 0 && inside.length > 0) {
      this.add(`let ${inside.map(({ planned }) => planned.step.name).join(", ")};`);
    }
    this.add(blockOpening(outcome, this.language, this.open.length ? "" : "const "));
    this.open.push(id);
  }

  private statement(outcome: Outcome, code: string): void {
    const { step, entry } = outcome.planned;
    const { print, end } = this.syntax;
    const shows =
      (!this.graph || entry.name === RUN) && outcome.value !== undefined && entry.returns !== "none";
    if (!step.name) {
      this.add(shows && outcome.value !== null ? print(code) : code + end);
      return;
    }
    this.add(`${this.python || this.open.length ? "" : "const "}${step.name} = ${code}${end}`);
    if (shows)
      this.add(
        ...outcome.made
          .filter(({ name }) => name.match(/^\w+/)?.[0] === step.name)
          .map(({ name }) => print(name)),
      );
    if (this.graph && createsVariable(outcome)) this.uninitialized.push(step.name);
  }
}

export function programOf(outcomes: Outcome[], mode: Job["mode"], language: Language): Passage[] {
  const graph = mode === "graph";
  const writer = new Writer(language, graph);
  for (const [at, outcome] of outcomes.entries()) writer.step(outcome, outcomes.slice(at + 1));
  writer.closeBlocks();
  return [
    { code: preamble(outcomes, graph, language).join("\n") },
    ...writer.passages,
    { code: graph ? finalRun(outcomes, language).join("\n") : "" },
  ].filter(({ code }) => code);
}
