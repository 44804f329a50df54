// Asks the browser not to delete saved work of its own accord.
import { signal } from "@preact/signals";

/** The browser has promised to keep this site's storage. */
export const isPersistent = signal(false);

let hasAsked = false;

/** Plain HTTP has no `navigator.storage`, and a sandboxed frame refuses. */
async function learn(question: "persist" | "persisted"): Promise<void> {
  if (await navigator.storage?.[question]().catch(() => false)) isPersistent.value = true;
}

export const checkPersistence = (): Promise<void> => learn("persisted");

/** Firefox puts the question to the user, so it is asked once a visit, and only when there is work to keep. */
export function askForPersistence(): void {
  if (!hasAsked) void learn("persist");
  hasAsked = true;
}
