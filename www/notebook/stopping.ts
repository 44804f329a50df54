// Stop interrupts the running cell where the browser can, and otherwise restarts Python.
import { signal } from "@preact/signals";
import type { Connection } from "./python/connection";
import { CAN_INTERRUPT } from "./python/jspi";
import type { CellResult } from "./python/protocol";

const LATE_SECONDS = 1;
const PATIENCE_SECONDS = 10;

const LOST = "Python was stopped and restarted, so its variables are gone.";
const UNABLE = `${LOST} This browser cannot interrupt a cell in any other way.`;
export const UNHEARD = `${LOST} The cell did not end when it was interrupted.`;
export const LATE =
  `The cell has not stopped yet. If it goes on for ${PATIENCE_SECONDS} seconds, ` +
  "Python restarts and loses its variables.";

/** The cell has been interrupted, and is still running. */
export const isLate = signal(false);

let stopCell = (): void => {};
export const stopRunningCell = (): void => stopCell();

type Run = () => Promise<CellResult>;

/**
 * `work` downloads what a cell needs, and enters Python through `enter`. Gives nothing for a cell that was
 * stopped outside Python.
 */
export function stoppable(
  python: Connection,
  restart: (reason: string) => void,
  work: (enter: (run: Run) => Promise<CellResult>) => Promise<CellResult>,
): Promise<CellResult | undefined> {
  return new Promise((resolve, reject) => {
    let isStopped = false;
    let timers: ReturnType<typeof setTimeout>[] = [];

    function abandon(): void {
      isStopped = true;
      resolve(undefined);
    }

    function interrupt(): void {
      isStopped = true;
      python.ask("interrupt").catch(() => {});
      if (timers.length > 0) return;
      timers = [
        setTimeout(() => (isLate.value = true), LATE_SECONDS * 1000),
        setTimeout(restart, (LATE_SECONDS + PATIENCE_SECONDS) * 1000, UNHEARD),
      ];
    }

    async function enter(run: Run): Promise<CellResult> {
      if (isStopped) {
        abandon();
        throw new Error("The cell was stopped.");
      }
      stopCell = CAN_INTERRUPT ? interrupt : () => restart(UNABLE);
      try {
        return await run();
      } finally {
        for (const timer of timers) clearTimeout(timer);
        isLate.value = false;
        stopCell = abandon;
      }
    }

    stopCell = abandon;
    work(enter).then(resolve, reject);
  });
}
