/** A problem that is the input's and not ours. Its message is written for the user. */
export class InputError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** `fetch` rejects with a TypeError when it gets no answer. */
export const downloadFailure = (name: string, error: unknown): Error =>
  new Error(
    `${name} could not be downloaded: ${error instanceof TypeError ? "there is no connection" : messageOf(error)}.`,
  );

/** The core wraps a trap in advice to reload, which the page has no need of. */
export const unwrapped = (error: unknown): unknown => (error instanceof Error && error.cause) || error;
