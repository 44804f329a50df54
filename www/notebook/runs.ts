// What each cell gave when it last ran, be it in this page or before it opened.
import { type Signal, signal } from "@preact/signals";
import type { Cell } from "../document/format";
import type { Output } from "../document/outputs";
import { keepResults, loadResults, releaseResults } from "../document/results";
import { MOST_OUTPUTS, type Outputs, PAST_LIMIT } from "./outputs/list";
import type { CellError, CellResult } from "./python/protocol";

/** A long run is saved as it goes, so that a reload loses little of it. */
const SAVE_DELAY_MS = 2000;

export interface Run extends Outputs {
  state: "idle" | "queued" | "running" | "stopped";
  /** Counts the runs since Python started, as Jupyter does. */
  number?: number;
  /** Counts them since the page opened. */
  serial?: number;
  /** The cell's text when it ran. */
  source?: string;
  result?: CellResult;
  /** The outputs come from storage or a file, and say nothing of the present Python. */
  isEarlier?: boolean;
}

const NOT_RUN: Run = { state: "idle", outputs: [] };

export const runs = new Map<string, Signal<Run>>();
const sought = new WeakSet<Signal<Run>>();
const waiting = new Map<string, Run>();
let timer: ReturnType<typeof setTimeout> | undefined;

export function runOf(id: string): Signal<Run> {
  const run = runs.get(id) ?? signal(NOT_RUN);
  runs.set(id, run);
  return run;
}

export function update(run: Signal<Run>, change: Partial<Run>): void {
  run.value = { ...run.peek(), ...change };
}

function errorOutput({ failure, frames }: CellError): Output {
  const places = frames.map(({ run, line, text }) => `Cell In[${run}], line ${line}\n    ${text}`);
  const traceback = [...places, `${failure.class}: ${failure.message}`];
  return { output_type: "error", ename: failure.class, evalue: failure.message, traceback };
}

/** What the page says beside the outputs is kept among them. */
function outputsToKeep({ outputs, passed = [], result, state }: Run): Output[] {
  const remarks = passed.map((limit) => PAST_LIMIT[limit]);
  if (state === "running" || state === "stopped") remarks.push("This cell did not finish.");
  return [
    ...outputs.map(({ displayId: _, ...output }) => output),
    ...remarks.map(
      (text): Output => ({ output_type: "display_data", data: { "text/plain": text }, metadata: {} }),
    ),
    ...(result?.error ? [errorOutput(result.error)] : []),
  ];
}

export function saveSoon(id: string): void {
  const run = runs.get(id)?.peek();
  if (run) waiting.set(id, run);
  timer ??= setTimeout(saveNow, SAVE_DELAY_MS);
}

export function saveNow(): void {
  clearTimeout(timer);
  timer = undefined;
  if (waiting.size === 0) return;
  void keepResults(
    [...waiting].map(([id, run]) => [id, { count: run.number ?? null, outputs: outputsToKeep(run) }]),
  );
  waiting.clear();
}

/** Shows what was kept for the cells that have not run here. */
export async function showEarlierRuns(cells: Cell[]): Promise<void> {
  const fresh = cells.filter(({ id, kind }) => kind === "code" && !sought.has(runOf(id)));
  if (fresh.length === 0) return;
  for (const { id } of fresh) sought.add(runOf(id));
  for (const [id, { outputs }] of await loadResults(fresh)) {
    const run = runs.get(id);
    if (!run || run.peek().source !== undefined || outputs.length === 0) continue;
    // Room is left for the value, the remarks and the error that a run may add to its most outputs.
    const shown = outputs.slice(0, MOST_OUTPUTS + 10);
    update(run, {
      outputs: shown,
      passed: shown.length < outputs.length ? ["outputs"] : [],
      isEarlier: true,
    });
  }
}

/** A cell that is running or about to run is left alone. */
export function clearRuns(): void {
  for (const [id, run] of runs) {
    if (run.peek().state === "running" || run.peek().state === "queued") continue;
    run.value = NOT_RUN;
    saveSoon(id);
  }
  saveNow();
}

/** Another document has opened. */
export function dropRuns(): void {
  saveNow();
  runs.clear();
  releaseResults();
}
