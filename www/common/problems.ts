/** A problem that is the input's and not ours. Its message is written for the user. */
export class InputError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
