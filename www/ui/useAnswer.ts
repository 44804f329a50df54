import { useLayoutEffect, useRef, useState } from "preact/hooks";

/**
 * The latest answer to a question that changes with `inputs`. One question is out at a time, so fast
 * scrolling builds no queue, and the last answer stays in sight until the next arrives.
 * A failure is thrown to the inspector's error boundary.
 */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): T | undefined {
  const [outcome, setOutcome] = useState<{ answer?: T; failure?: unknown }>({});
  const state = useRef({ next: null as (() => Promise<T>) | null, busy: false }).current;

  useLayoutEffect(() => {
    state.next = ask;
    if (state.busy) return;
    state.busy = true;
    (async () => {
      while (state.next) {
        const question = state.next;
        state.next = null;
        try {
          setOutcome({ answer: await question() });
        } catch (failure) {
          // The tensor behind a superseded question may be gone.
          if (!state.next) setOutcome({ failure });
        }
      }
      state.busy = false;
    })();
  }, inputs);

  if (outcome.failure) throw outcome.failure;
  return outcome.answer;
}
