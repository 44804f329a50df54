// Tries fixes in a worker of their own, where they neither delay typing nor touch the results that are shown.
import { useEffect, useState } from "preact/hooks";
import { attachmentKeys } from "../document/attachments";
import type { Setback } from "../engine/results";
import { Connection } from "./connection";
import { haltedSteps } from "./engine";
import type { Attempt } from "./mending";

/** A trial that nobody waits for any more may go on this long, since a new worker also takes time. */
const PATIENCE_MS = 400;
/** The worker holds copies of the document's tensors, so it does not stay. */
const IDLE_MS = 5000;

let worker: { connection: Connection; started: Promise<unknown> } | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let queue: Promise<unknown> = Promise.resolve();

function dismiss(): void {
  worker?.connection.close();
  worker = undefined;
}

function summon(): NonNullable<typeof worker> {
  const connection = new Connection({ onDeath: dismiss });
  return { connection, started: connection.start() };
}

/** A trial that the core dies of has failed in every step. */
async function attemptNow(work: Parameters<Attempt>[0], signal: AbortSignal): Promise<Setback[]> {
  signal.throwIfAborted();
  clearTimeout(idleTimer);
  worker ??= summon();
  const { connection, started } = worker;
  let patience: ReturnType<typeof setTimeout> | undefined;
  const abandon = (): void => {
    patience = setTimeout(dismiss, PATIENCE_MS);
  };
  try {
    await started;
    await connection.attach(attachmentKeys(work));
    await connection.provideFor(work.steps);
    if (signal.aborted) abandon();
    signal.addEventListener("abort", abandon);
    return await connection.ask("attempt", { ...work, halted: haltedSteps() });
  } catch {
    dismiss();
    return work.steps.map(({ id }) => ({ id, operands: [] }));
  } finally {
    signal.removeEventListener("abort", abandon);
    clearTimeout(patience);
    idleTimer = setTimeout(dismiss, IDLE_MS);
  }
}

/**
 * What `find` makes of its trials. It starts again when `topic` or `inputs` change. Meanwhile the last answer
 * on the same topic stands, so that buttons do not blink while the user types elsewhere.
 */
export function useTried<T>(
  find: ((attempt: Attempt) => Promise<T>) | null | false,
  topic: unknown,
  inputs: unknown[],
): T | undefined {
  const [found, setFound] = useState<{ topic: unknown; answer: T }>();
  useEffect(() => {
    if (!find) return;
    const controller = new AbortController();
    const { signal } = controller;
    const attempt: Attempt = (work) => {
      const turn = queue.then(() => attemptNow(work, signal));
      queue = turn.catch(() => {});
      return turn;
    };
    find(attempt).then(
      (answer) => signal.aborted || setFound({ topic, answer }),
      (error) => signal.aborted || reportError(error),
    );
    return () => controller.abort();
  }, [topic, ...inputs]);
  return found?.topic === topic ? found?.answer : undefined;
}
