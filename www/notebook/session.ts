// The running Python, and what each cell gave when it last ran.
import { type Signal, signal } from "@preact/signals";
import { messageOf } from "../common/problems";
import type { Cell } from "../document/format";
import { doc } from "../document/store";
import type { Subject, TensorSource } from "../tensors/source";
import { keepPythonOffline } from "../ui/offline";
import { type Outputs, updated } from "./outputs/list";
import { runWithBundles } from "./python/bundles";
import { Connection } from "./python/connection";
import { download } from "./python/download";
import { Printout } from "./python/output";
import type { CellResult, Output } from "./python/protocol";

export type Status =
  | { phase: "downloading"; fraction: number }
  | { phase: "starting" | "ready" | "running" }
  | { phase: "failed"; cause: string };

export interface Run extends Outputs {
  state: "idle" | "queued" | "running" | "stopped";
  /** Counts the runs since Python started, as Jupyter does. */
  number?: number;
  /** The cell's text when it ran. */
  source?: string;
  result?: CellResult;
}

const NOT_RUN: Run = { state: "idle", outputs: [] };

export const status = signal<Status>({ phase: "starting" });
/** Why Python's variables are gone, until a cell runs again. */
export const interruption = signal<string>();
export const inspected = signal<Subject>();

const runs = new Map<string, Signal<Run>>();
let queue: Pick<Cell, "id" | "source">[] = [];
let python: Connection | undefined;
let running: Signal<Run> | undefined;
let printout: Printout | undefined;
let runCount = 0;
/** A cell has run in this Python, and may have left something that outlasts an emptied scope. */
let isUsed = false;

export function runOf(id: string): Signal<Run> {
  const run = runs.get(id) ?? signal(NOT_RUN);
  runs.set(id, run);
  return run;
}

function update(run: Signal<Run>, change: Partial<Run>): void {
  run.value = { ...run.peek(), ...change };
}

/** Python, if it can answer at once. */
export const idlePython = (): Connection | undefined =>
  status.peek().phase === "ready" ? python : undefined;

export const source = ((name, ...args) =>
  python
    ? python.ask(name, ...(args as never))
    : Promise.reject(new Error("Python has not started."))) as TensorSource;

/** Starts a new Python in place of the present one. Cells that are queued meanwhile run once it is up. */
export async function start(): Promise<void> {
  python?.close();
  const own = new Connection({ onOutput, onCrash });
  python = own;
  runCount = 0;
  isUsed = false;
  const show = (next: Status): void => {
    if (python === own && status.peek().phase !== "failed") status.value = next;
  };
  status.value = { phase: "downloading", fraction: 0 };
  try {
    const files = await download((fraction) => show({ phase: "downloading", fraction }));
    if (python !== own) return;
    show({ phase: "starting" });
    await own.start(files);
    await own.ask("reset", doc.peek().tf1);
  } catch (error) {
    own.close();
    show({ phase: "failed", cause: messageOf(error) });
    return;
  }
  keepPythonOffline();
  await work(own);
}

/** Lets go of what was given by cells that are gone. */
export function keepRunsOf(cells: Cell[]): void {
  const ids = new Set(cells.map(({ id }) => id));
  queue = queue.filter(({ id }) => ids.has(id));
  for (const [id, run] of runs) {
    if (ids.has(id)) continue;
    runs.delete(id);
    if (run.peek().result?.subjects.some((subject) => subject === inspected.peek()))
      inspected.value = undefined;
    // A Python that has restarted since has nothing to forget.
    if (run.peek().number) python?.ask("forget", id).catch(() => {});
  }
}

export function run(cells: Cell[]): void {
  interruption.value = undefined;
  for (const { id, source, kind } of cells) {
    if (kind !== "code" || runOf(id).peek().state === "queued") continue;
    queue.push({ id, source });
    update(runOf(id), { state: "queued" });
  }
  const idle = idlePython();
  if (idle) void work(idle);
}

async function work(own: Connection): Promise<void> {
  status.value = { phase: "running" };
  for (let cell = queue.shift(); cell; cell = queue.shift()) {
    const run = runOf(cell.id);
    // The inspector stays up meanwhile, so that it keeps its view when the cell gives a new tensor.
    const replaced = run.peek().result?.subjects ?? [];
    running = run;
    isUsed = true;
    run.value = { state: "running", number: ++runCount, source: cell.source, outputs: [] };
    try {
      const result = await runWithBundles(own, cell.source, () => {
        if (python === own) startPrintout(run);
        return own.ask("run", cell.id, runCount, cell.source);
      });
      if (python !== own) return;
      endPrintout();
      update(run, { state: queue.some(({ id }) => id === cell.id) ? "queued" : "idle", result });
      const isStale = replaced.some((subject) => subject === inspected.peek());
      if (isStale || result.subjects.length > 0) inspected.value = result.subjects[0];
      if (result.error) clearQueue();
    } catch (error) {
      if (python === own) onCrash(messageOf(error));
      return;
    }
    running = undefined;
  }
  status.value = { phase: "ready" };
}

function onOutput({ event }: Output): void {
  printout?.add(event);
  if (!("id" in event) || !event.id) return;
  // The display may be another cell's.
  for (const run of runs.values()) {
    const outputs = run === running ? run.peek().outputs : updated(run.peek().outputs, event);
    if (outputs !== run.peek().outputs) update(run, { outputs });
  }
}

/** A cell that runs again after a download shows only what it prints this time. */
function startPrintout(run: Signal<Run>): void {
  endPrintout();
  update(run, { outputs: [], passed: [] });
  printout = new Printout((outputs) => update(run, outputs));
}

function endPrintout(): void {
  printout?.flush();
  printout = undefined;
}

function onCrash(cause: string): void {
  // A Python that crashes as it starts would only crash again.
  if (status.peek().phase === "starting") python?.close(new Error(cause));
  else restart(`Python crashed and was restarted, so its variables are gone. (${cause.slice(0, 200)})`);
}

function clearQueue(): void {
  for (const { id } of queue) update(runOf(id), { state: "idle" });
  queue = [];
}

/** What was printed stays. The tensors were Python's, so they can no longer be inspected. */
function forgetVariables(): void {
  clearQueue();
  endPrintout();
  if (running) update(running, { state: "stopped" });
  running = undefined;
  inspected.value = undefined;
  for (const run of runs.values()) {
    const { result } = run.peek();
    update(run, { number: undefined, result: result && { ...result, subjects: [] } });
  }
}

/** Ends whatever runs. Without headers that a static host lacks, only ending the worker can do that. */
export function restart(reason?: string): void {
  forgetVariables();
  interruption.value = reason;
  void start();
}

/** Gives the open document an empty scope in its mode, without a restart where that is possible. */
export function resetScope(): void {
  const idle = idlePython();
  if (idle) {
    forgetVariables();
    runCount = 0;
    idle.ask("reset", doc.peek().tf1).catch((error) => python === idle && onCrash(messageOf(error)));
  } else restart();
}

/** Another document has opened. Nothing that the last one ran may watch it. */
export function changeDocument(): void {
  if (isUsed || queue.length > 0) restart();
  else if (idlePython()) resetScope();
  interruption.value = undefined;
  runs.clear();
}
