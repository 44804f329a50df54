// Keeps the worker's results in step with the document, and replaces a worker that is stopped or dies.
import { batch, computed, effect, signal } from "@preact/signals";
import { messageOf } from "../common/problems";
import { attachmentKeys } from "../document/attachments";
import type { Step } from "../document/format";
import { doc } from "../document/store";
import { type Catalog, catalogOf } from "../engine/catalog";
import { type DataFile, type Language, type Passage, SESSION, type StepResult } from "../engine/results";
import type { TensorSource } from "../tensors/source";
import { notify } from "../ui/notices";
import { Connection } from "./connection";

const SLOW_AFTER_MS = 400;

export const catalog = signal<Catalog | null>(null);
export const results = signal(new Map<string, StepResult>());
/** Why there is no engine at all. */
export const breakdown = signal<string | null>(null);
/** A run has gone on long enough to offer Stop. */
export const slow = signal(false);
/** Counts the workers. What one said about a tensor means nothing to the next. */
export const generation = signal(0);

const steps = computed(() => doc.value.steps);
const mode = computed(() => doc.value.mode);

let connection: Connection;
/** A halted step stays so until it is edited; the session, until any step is. */
const halted = new Map<string, Step | Step[]>();
/** The kinds of question that a worker died of. Until the next edit, a view that asks again is refused. */
const fatalQuestions = new Set<string>();
let run:
  | { steps: Step[]; at?: string; early: StepResult[]; timer: ReturnType<typeof setTimeout> }
  | undefined;
let wanted: { afresh: boolean } | undefined;
let started = false;
const awaitingRest: (() => void)[] = [];

export const source: TensorSource = (name, ...args) =>
  fatalQuestions.has(name)
    ? Promise.reject(new Error("The engine stopped while working on it."))
    : (connection.ask(name, ...(args as never)) as never);

export function startEngine(): void {
  connect();
  effect(() => {
    const current = steps.value;
    mode.value;
    fatalQuestions.clear();
    const stuck = slow.peek() && run && !current.includes(run.steps.find(({ id }) => id === run?.at) as Step);
    // There is no point in finishing a slow step that has just been edited.
    if (stuck) connect();
    else requestRun();
  });
}

function disconnect(): void {
  connection?.close();
  endRun();
  started = false;
}

/** Starts a new worker in place of the present one. */
export async function connect(): Promise<void> {
  disconnect();
  breakdown.value = null;
  const own = new Connection({
    onStep(id) {
      if (run) run.at = id;
    },
    onResult(result) {
      run?.early.push(result);
      if (slow.peek()) publishEarly(own);
    },
    onDeath,
  });
  connection = own;
  try {
    const entries = await own.start();
    catalog.value ??= catalogOf(entries);
  } catch (error) {
    if (own === connection && !breakdown.peek()) giveUp(messageOf(error));
    return;
  }
  started = true;
  requestRun(true);
}

function giveUp(cause: string): void {
  disconnect();
  breakdown.value = cause;
  for (const resolve of awaitingRest.splice(0)) resolve();
}

function onDeath(cause: string, during?: string): void {
  const ofQuestion = during !== undefined && !["run", "attach"].includes(during);
  // A worker that dies before its first step, or again at a step already halted, would only die again.
  if (!started || (!ofQuestion && run && (!run.at || halted.has(run.at)))) {
    giveUp(cause);
    return;
  }
  if (ofQuestion) fatalQuestions.add(during);
  notify(`The engine stopped unexpectedly and was restarted. Your document is intact. (${cause})`, "problem");
  stop();
}

/** Halts the step that is running, and runs the others in a new worker. */
export function stop(): void {
  if (run?.at) halted.set(run.at, run.steps.find(({ id }) => id === run?.at) ?? run.steps);
  connect();
}

/** Also draws new numbers for unseeded steps, and retries what was stopped. */
export function runAgain(): void {
  halted.clear();
  fatalQuestions.clear();
  requestRun(true);
}

function requestRun(afresh = false): void {
  wanted = { afresh: afresh || !!wanted?.afresh };
  if (started && !run) runWanted();
}

function endRun(): void {
  clearTimeout(run?.timer);
  run = undefined;
  slow.value = false;
}

async function runWanted(): Promise<void> {
  const own = connection;
  const job = { steps: steps.peek(), mode: mode.peek(), afresh: wanted?.afresh };
  wanted = undefined;
  const timer = setTimeout(() => {
    slow.value = true;
    publishEarly(own);
  }, SLOW_AFTER_MS);
  run = { steps: job.steps, early: [], timer };
  for (const [id, was] of halted)
    if (id === SESSION ? was !== job.steps : !job.steps.includes(was as Step)) halted.delete(id);

  try {
    await own.attach(attachmentKeys(job));
    await own.provideFor(job.steps);
    publish(await own.ask("run", { ...job, halted: haltedSteps() }), own);
  } catch (error) {
    if (own === connection && started) giveUp(messageOf(error));
    return;
  }
  endRun();
  if (wanted) runWanted();
  else for (const resolve of awaitingRest.splice(0)) resolve();
}

let publisher: Connection | undefined;

/** An unchanged result keeps its object, so that its step is not drawn again. */
function publish(fresh: StepResult[], from: Connection): void {
  const old = results.peek();
  const same = (result: StepResult): boolean => JSON.stringify(old.get(result.id)) === JSON.stringify(result);
  batch(() => {
    if (from !== publisher) generation.value++;
    publisher = from;
    results.value = new Map(
      fresh.map((result) => [result.id, (same(result) && old.get(result.id)) || result]),
    );
  });
}

/** Shows what a slow run has finished. A quick one is shown at once and whole, so that nothing flickers. */
function publishEarly(from: Connection): void {
  const early = run?.early.splice(0) ?? [];
  if (early.length > 0) publish([...(from === publisher ? results.peek().values() : []), ...early], from);
}

export const haltedSteps = (): string[] => [...halted.keys()];

/** Resolves once the results are those of the document as it stands, or there is no engine. */
export function settled(): Promise<void> {
  return (started && !run) || breakdown.peek()
    ? Promise.resolve()
    : new Promise((resolve) => awaitingRest.push(resolve));
}

/** The Workbench's steps as a program, in pieces that each stand alone. */
export async function program(language: Language, files?: Map<string, string>): Promise<Passage[]> {
  await settled();
  return connection.ask("program", language, files);
}

export async function dataFiles(): Promise<DataFile[]> {
  await settled();
  return connection.ask("dataFiles");
}
