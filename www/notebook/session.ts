// The running Python, and the queue of cells that wait for it.
import { type Signal, signal } from "@preact/signals";
import { messageOf } from "../common/problems";
import type { Cell } from "../document/format";
import { doc } from "../document/store";
import type { TensorSource } from "../tensors/source";
import { keepPythonOffline } from "../ui/offline";
import { inFolder, leaveFolder } from "./folder/mirror";
import { updated } from "./outputs/list";
import { runWithBundles } from "./python/bundles";
import { Connection } from "./python/connection";
import { download } from "./python/download";
import { Printout } from "./python/output";
import type { Inspectable, Output } from "./python/protocol";
import { dropRuns, type Run, runOf, runs, saveNow, saveSoon, update } from "./runs";
import { stoppable, stopRunningCell } from "./stopping";
import { hasTag, isCheck, RAISES } from "./tags";

export type Status =
  | { phase: "downloading"; fraction: number }
  | { phase: "starting" | "ready" | "running" }
  | { phase: "failed"; cause: string };

export const status = signal<Status>({ phase: "starting" });
/** Why Python's variables are gone, until a cell runs again. */
export const interruption = signal<string>();
/** The cell whose error dropped others from the queue, and their number. */
export const halt = signal<{ id: string; dropped: number }>();
export const inspected = signal<Inspectable>();

let queue: Cell[] = [];
let python: Connection | undefined;
let running: Signal<Run> | undefined;
let printout: Printout | undefined;
let runCount = 0;
let serial = 0;
/** A cell has run in this Python, and may have left something that outlasts an emptied scope. */
let isUsed = false;

/** Python, if it can answer at once. */
export const idlePython = (): Connection | undefined =>
  status.peek().phase === "ready" ? python : undefined;

/** Python, if it will answer in its turn. An effect that asks runs again when that changes. */
export const startedPython = (): Connection | undefined =>
  ["ready", "running"].includes(status.value.phase) ? python : undefined;

export const source = ((name, ...args) =>
  python
    ? python.ask(name, ...(args as never))
    : Promise.reject(new Error("Python has not started."))) as TensorSource;

/** Starts a new Python in place of the present one. Cells that are queued meanwhile run once it is up. */
export async function start(): Promise<void> {
  python?.close();
  leaveFolder();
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
  halt.value = undefined;
  for (const cell of cells) {
    if (cell.kind !== "code" || runOf(cell.id).peek().state === "queued") continue;
    queue.push(cell);
    update(runOf(cell.id), { state: "queued" });
  }
  const idle = idlePython();
  if (idle) void work(idle);
}

async function work(own: Connection): Promise<void> {
  status.value = { phase: "running" };
  for (let cell = queue.shift(); cell; cell = queue.shift()) {
    const { id } = cell;
    const run = runOf(id);
    // The inspector stays up meanwhile, so that it keeps its view when the cell gives a new tensor.
    const replaced = run.peek().result?.subjects ?? [];
    running = run;
    isUsed = true;
    run.value = { state: "running", number: ++runCount, serial: ++serial, source: cell.source, outputs: [] };
    saveSoon(id);
    try {
      const result = await stoppable(own, restart, (enter) =>
        runWithBundles(own, cell.source, () => {
          if (python === own) startPrintout(id, run);
          return inFolder(own, () => enter(() => own.ask("run", cell.id, runCount, cell.source)));
        }),
      );
      if (python !== own) return;
      endPrintout();
      const ending = result ? "idle" : "stopped";
      update(run, { state: queue.some((next) => next.id === id) ? "queued" : ending, result });
      saveSoon(id);
      saveNow();
      const isStale = replaced.some((subject) => subject === inspected.peek());
      if (isStale || result?.subjects.length) inspected.value = result?.subjects[0];
      if (result?.error && !isCheck(cell) && !hasTag(cell, RAISES)) {
        if (queue.length > 0) halt.value = { id, dropped: queue.length };
        clearQueue();
      }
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
  for (const [id, run] of runs) {
    const outputs = run === running ? run.peek().outputs : updated(run.peek().outputs, event);
    if (outputs === run.peek().outputs) continue;
    update(run, { outputs });
    saveSoon(id);
  }
}

/** A cell that runs again after a download shows only what it prints this time. */
function startPrintout(id: string, run: Signal<Run>): void {
  endPrintout();
  update(run, { outputs: [], passed: [] });
  printout = new Printout((outputs) => {
    update(run, outputs);
    saveSoon(id);
  });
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
  saveNow();
  if (running) update(running, { state: "stopped" });
  running = undefined;
  inspected.value = undefined;
  halt.value = undefined;
  for (const run of runs.values()) {
    const { result } = run.peek();
    update(run, { number: undefined, result: result && { ...result, subjects: [], backward: null } });
  }
}

/** Ends the running cell and drops those that wait. */
export function stop(): void {
  clearQueue();
  stopRunningCell();
}

/** Ends whatever runs, with the worker. */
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
  dropRuns();
}
