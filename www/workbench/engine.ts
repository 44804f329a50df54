// Keeps the worker's results in step with the document, and replaces a worker that is stopped or dies.
import { batch, computed, effect, signal } from "@preact/signals";
import wasmAddress from "../../build/wasm/tensorpad_bg.wasm?url";
import { messageOf } from "../common/problems";
import { attachmentKeys, loadAttachment } from "../document/attachments";
import type { Attachments } from "../document/bundle";
import type { Step } from "../document/format";
import { doc } from "../document/store";
import { type Catalog, catalogOf } from "../engine/catalog";
import { type Language, type Passage, SESSION, type StepResult } from "../engine/results";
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

let wasm: Promise<ArrayBuffer>;
let connection: Connection;
let attached: string[] = [];
/** A halted step stays so until it is edited; the session, until any step is. */
const halted = new Map<string, Step | Step[]>();
let run: { steps: Step[]; at?: string; timer: ReturnType<typeof setTimeout> } | undefined;
let wanted: { afresh: boolean } | undefined;
let started = false;
const awaitingRest: (() => void)[] = [];

export const source: TensorSource = (name, ...args) => connection.ask(name, ...(args as never)) as never;

export function startEngine(): void {
  wasm = fetch(wasmAddress).then((response) => {
    if (!response.ok) throw new Error(`The server answered ${response.status} for the core.`);
    return response.arrayBuffer();
  });
  connect();
  effect(() => {
    const current = steps.value;
    mode.value;
    const stuck = slow.peek() && run && !current.includes(run.steps.find(({ id }) => id === run?.at) as Step);
    // There is no point in finishing a slow step that has just been edited.
    if (stuck) connect();
    else requestRun();
  });
}

async function connect(): Promise<void> {
  connection?.close();
  endRun();
  started = false;
  attached = [];
  const own = new Connection({
    onStep(id) {
      if (run) run.at = id;
    },
    onDeath,
  });
  connection = own;
  try {
    const entries = await own.ask("start", await wasm);
    catalog.value ??= catalogOf(entries);
  } catch (error) {
    breakdown.value = messageOf(error);
    return;
  }
  started = true;
  requestRun(true);
}

function onDeath(cause: string): void {
  // A worker that dies before it starts, or again at a step already halted, would only die again.
  if (!started || (run && (!run.at || halted.has(run.at)))) {
    breakdown.value = cause;
    return;
  }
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
  }, SLOW_AFTER_MS);
  run = { steps: job.steps, timer };
  for (const [id, was] of halted)
    if (id === SESSION ? was !== job.steps : !job.steps.includes(was as Step)) halted.delete(id);

  const keys = attachmentKeys(job);
  if (String(keys) !== String(attached)) {
    const added: Attachments = new Map();
    for (const key of keys.filter((it) => !attached.includes(it))) {
      const data = await loadAttachment(key);
      if (data !== undefined) added.set(key, data);
    }
    if (own !== connection) return;
    own.ask("attach", added, keys);
    attached = keys;
  }
  publish(await own.ask("run", { ...job, halted: [...halted.keys()] }), own);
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

/** Resolves once the results are those of the document as it stands. */
export function settled(): Promise<void> {
  return started && !run ? Promise.resolve() : new Promise((resolve) => awaitingRest.push(resolve));
}

/** The Workbench's steps as a program, in pieces that each stand alone. */
export async function program(language: Language): Promise<Passage[]> {
  await settled();
  return connection.ask("program", language);
}

/** Puts the package at `window.tf`, for the console. It has a core of its own. */
export async function exposePackage(): Promise<void> {
  await settled();
  const tf = await import("tensorpad");
  await tf.ready({ wasm: await wasm });
  Object.assign(window, { tf });
}
